"""`voxnav bake -o`, and the other commands on what it writes."""

import json
import os
import resource
import struct
from pathlib import Path

import numpy as np
import pytest

from command import voxnav

AGENT = ["--voxel-size", 0.5, "--radius", 0.4, "--max-wall", 1.5]
ENDS = ["--from", "0.8,0.8,0.8", "--to", "4.2,2.2,2.2"]
MAP = "voxel 10 6 6\n" + "".join(f"{x} 3 3\n" for x in range(1, 7))


@pytest.fixture(autouse=True)
def level(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.3dmap").write_text(MAP)
    Path("a.3dscen").write_text("1 1 1 8 4 4\n")


def bake(source, *flags):
    done = voxnav("bake", source, "-o", "a.vnav", "--json", *flags)
    facts = json.loads(done.stdout)
    assert facts["skipped"] == ("a.vnav is up to date" in done.stderr)
    return facts


def test_commands_use_the_stored_agent_and_need_no_driver(tmp_path):
    facts = bake("a.3dmap", *AGENT)
    no_driver = {"env": os.environ | {"OCL_ICD_VENDORS": str(tmp_path)}}
    assert "no OpenCL device" in voxnav("bake", "a.3dmap", *AGENT, **no_driver).stderr
    path = voxnav("path", "a.vnav", *ENDS, **no_driver).stdout
    assert path == voxnav("path", "a.3dmap", *ENDS, *AGENT).stdout == voxnav("path", "a.vnav", *ENDS, *AGENT).stdout
    assert path.split()[3] in voxnav("solve", "a.vnav", "a.3dscen", **no_driver).stdout
    voxnav("verify", "a.vnav", **no_driver)
    again = json.loads(voxnav("bake", "a.vnav", "--json", **no_driver).stdout)
    voxnav("bench", "a.vnav", "-o", "run", "--variants", "bucket", "--repetitions", 1)
    (benched,) = json.loads(Path("run/run.json").read_text())["levels"]
    for told in again, benched:
        assert (told["passable"], told["voxel_size"], told["agent"]["max_wall"]) == (facts["passable"], 0.5, 1.5)


def test_every_command_refuses_a_contradiction():
    bake("a.3dmap", *AGENT)
    commands = [["solve", "a.3dscen"], ["verify"], ["path", *ENDS], ["bake"], ["bake", "--dry-run"], ["view"]]
    for name, *rest in [*commands, ["bench", "-o", "run"]]:
        refusal = voxnav(name, "a.vnav", *rest, "--radius", 0, status=2).stderr
        assert "a.vnav: it was baked with --radius 0.4, not 0" in refusal
    for flags in "--max-wall 2", "--shape box", "--boundary open", "--voxel-size 1", "--preset flier":
        assert "a.vnav: it was baked with" in voxnav("path", "a.vnav", *ENDS, *flags.split(), status=2).stderr


def test_only_an_unchanged_bake_is_skipped():
    first = bake("a.3dmap")
    written = Path("a.vnav").stat()
    Path("moved.3dmap").write_text(MAP)
    again = bake("moved.3dmap", "--memory-limit", "500M", "--field", "wall-distance=wall.npy")
    assert (first["skipped"], again["skipped"], again["passable"]) == (False, True, first["passable"])
    assert Path("a.vnav").stat().st_ino == written.st_ino and np.load("wall.npy")[3, 3, 0] == 0.5
    assert not bake("a.3dmap", "--force")["skipped"]

    Path("a.vnav").write_bytes(Path("a.vnav").read_bytes()[:-1])
    assert not bake("a.3dmap")["skipped"]
    Path("a.3dmap").write_text(MAP + "0 0 0\n")
    assert bake("a.3dmap")["solid"] == first["solid"] + 1


def test_each_flag_that_shapes_the_result_makes_it_stale():
    flags = []
    bake("a.3dmap")
    changes = "--preset crawler", "--radius 0", "--max-wall 3", "--shape box", "--boundary open", "--voxel-size 2"
    for change in *changes, "--bounds 0,0,0:16,12,12", "--fill", "--keep-reachable 3,3,3":
        flags += change.split()
        assert not bake("a.3dmap", *flags)["skipped"], change


def test_a_changed_gltf_buffer_makes_it_stale():
    accessor = {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}
    parts = {
        "scenes": {"nodes": [0]},
        "nodes": {"mesh": 0},
        "meshes": {"primitives": [{"attributes": {"POSITION": 0}}]},
        "accessors": accessor,
        "bufferViews": {"buffer": 0, "byteLength": 36},
        "buffers": {"uri": "a.bin", "byteLength": 36},
    }
    gltf = {"asset": {"version": "2.0"}, "scene": 0} | {key: [part] for key, part in parts.items()}
    Path("a.gltf").write_text(json.dumps(gltf))
    for length, is_skipped in (4, False), (4, True), (9, False):
        Path("a.bin").write_bytes(struct.pack("<9f", 0, 0, 0, length, 0, 0, 0, 3, 1))
        assert bake("a.gltf", "--voxel-size", 1)["skipped"] == is_skipped


def test_a_failed_write_keeps_the_old_file():
    bake("a.3dmap")
    Path("b.vnav").write_bytes(b"old")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    assert "b.vnav: cannot write" in voxnav("bake", "a.vnav", "-o", "b.vnav", status=3, preexec_fn=limit).stderr
    assert Path("b.vnav").read_bytes() == b"old" and not list(Path().glob("*.tmp"))


def test_an_output_cannot_take_another_kind_of_name():
    assert "ends in .vnav" in voxnav("bake", "a.3dmap", "-o", "a.3dmap", status=2).stderr
    assert "use -o" in voxnav("bake", "a.3dmap", "--field", "solid=a.vnav", status=2).stderr


def test_published_costs_are_not_held_against_a_pruned_file():
    Path("a.3dmap").write_text("voxel 5 1 1\n2 0 0\n")
    Path("a.3dscen").write_text("0 0 0 1 0 0 1\n3 0 0 4 0 0 1\n")
    bake("a.3dmap")
    assert "matches 2 of" in voxnav("verify", "a.vnav").stdout
    bake("a.3dmap", "--keep-reachable", "0.5,0.5,0.5")
    assert "without --keep-reachable" in voxnav("verify", "a.vnav").stdout
    voxnav("bench", "a.vnav", "-o", "run", "--variants", "bucket", "--repetitions", 1)


def test_verify_runs_searches_where_the_scenario_beside_the_level_misses_the_agent():
    bake("a.3dmap", *AGENT)
    Path("a.3dscen").write_text("0 0 0 8 4 4\n")
    done = voxnav("verify", "a.vnav", "--variants", "simd")
    assert "generated instead" in done.stderr and "100 paths, legal and optimal" in done.stdout
    assert "no query has a path" in voxnav("verify", "a.vnav", "a.3dscen", "--variants", "simd").stdout


def test_a_field_cannot_replace_the_level():
    voxnav("bake", "a.3dmap", "--field", "solid=a.npy")
    solid = Path("a.npy").read_bytes()
    assert "would overwrite" in voxnav("bake", "a.npy", "--field", "passable=./a.npy", status=2).stderr
    assert Path("a.npy").read_bytes() == solid


def sections_of(file):
    at = 32
    while at < len(file):
        tag, _, _, _, length = struct.unpack_from("<4sIIIQ", file, at)
        yield tag, file[at + 24 : at + 24 + length]
        at += 24 + length + 8


def unpack_bits(payload, x, y, z):
    row = -(-x // 64)
    words, rest, index = [0] * (row * y * z), iter(payload[2:]), 0
    for byte in rest:
        shift = 0
        while byte & 128:
            index, shift, byte = index + ((byte & 127) << shift), shift + 7, next(rest)
        index, mask = index + (byte << shift), next(rest)
        words[index] = sum(next(rest) << 8 * place for place in range(8) if mask >> place & 1)
        index += 1
    for bit, stride in (1, row), (2, row * y):
        for i in range(stride, len(words) if payload[1] & bit else 0):
            words[i] ^= words[i - stride]
    return np.unpackbits(np.array(words, "<u8").view(np.uint8), bitorder="little").reshape(z, y, -1)[..., :x]


def test_a_reader_written_from_the_docs_agrees():
    crypt = Path(__file__).resolve().parents[2] / "examples/levels/crypt.obj"
    fields = ["--field", "solid=SOLD.npy", "--field", "passable=PASS.npy"]
    facts = bake(crypt, "--voxel-size", 0.4, "--preset", "crawler", *fields)
    sections = dict(sections_of(Path("a.vnav").read_bytes()))
    volume = struct.unpack("<3I4x6d", sections[b"VOLM"])
    assert volume == pytest.approx((*facts["size"], *facts["origin"], 0.4, 0.4, 0.4))
    assert struct.unpack("<4I2d", sections[b"AGNT"]) == pytest.approx((1, 0, 0, 0, 0.4, 1.2))
    for tag in "SOLD", "PASS":
        assert np.array_equal(unpack_bits(sections[tag.encode()], *volume[:3]), np.load(f"{tag}.npy"))
