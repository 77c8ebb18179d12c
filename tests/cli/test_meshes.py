"""Mesh files as levels, and the flags that shape a level."""

import itertools
import json
import os
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from baked import bake, lattice, refusal
from command import voxnav
from fbx_files import Fbx
from mesh_files import SHARD, Gltf, rows, voxels_of, write_obj

CRYPT = Path(__file__).resolve().parents[2] / "examples" / "levels" / "crypt.obj"
INSIDE = ["--voxel-size", 0.5, "--keep-reachable", "2,3,6"]


def test_every_format_keeps_its_axes(tmp_path):
    ply = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
    ply += "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
    (tmp_path / "a.ply").write_text(ply + rows("", SHARD) + "3 0 1 2\n")
    (tmp_path / "a.STL").write_bytes(bytes(80) + struct.pack("<I12x", 1) + SHARD.tobytes() + bytes(2))
    fbx = Fbx()
    fbx.add_mesh(fbx.add_node(), [SHARD])
    fbx.write(tmp_path / "a.fbx")
    for name in "a.gltf", "a.glb":
        Gltf(SHARD).write(tmp_path / name)
    expected = voxels_of(write_obj(tmp_path / "a.obj", SHARD))
    assert {(0, 0, 1), (6, 0, 1), (0, 3, 2)} <= expected
    (tmp_path / "marked.obj").write_text((tmp_path / "a.obj").read_text(), "utf-8-sig", newline="\r\n")
    for name in "marked.obj", "a.ply", "a.STL", "a.fbx", "a.gltf", "a.glb":
        assert voxels_of(tmp_path / name) == expected, name


def test_nested_nodes_place_each_instance_far_from_the_origin(tmp_path):
    turn = [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 2**26, 0, 0, 1]
    nodes = [{"matrix": turn, "children": [1, 2]}, {"mesh": 0}, {"mesh": 0, "translation": [0, 9, 0], "scale": [2] * 3}]
    turned = np.vstack([SHARD, SHARD * 2 + (0, 9, 0)])[:, [1, 0, 2]] * (-1, 1, 1)
    expected = {(x + 2**26, y, z) for x, y, z in voxels_of(write_obj(tmp_path / "a.obj", turned, ["1 2 3", "4 5 6"]))}
    assert voxels_of(Gltf(SHARD, nodes=nodes).write(tmp_path / "a.glb")) == expected


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "a.obj:4: the face uses vertex 9"),
        ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n", "no triangle"),
        ("a.obj", "v 0 0 0\nv 9000 0 0\nv 0 1 0\nf 1 2 3\n", "use a voxel size of about 0.58"),
        ("a.glb", "", "the file is empty"),
        ("a.ply", "ply\nformat ascii 1.0\nelement vertex 3\n", "no end"),
        ("a.ply", "ply\nformat ascii 1.0\nelement vertex 2000000000\nproperty float x\nend_header\n", "too short"),
        ("a.blend", "", ".npy, .obj, .stl"),
    ],
)
def test_a_bad_mesh_is_refused(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    assert cause in refusal(tmp_path / name, "--voxel-size", 0.5)


def test_a_triangle_that_is_not_finite_is_left_out_with_a_warning(tmp_path):
    level = write_obj(tmp_path / "a.obj", [*SHARD, [np.nan, 99, 0]], ["1 2 3", "1 2 4"])
    done = voxnav("bake", level, "--dry-run", "--json")
    assert "NaN or infinite: 1" in done.stderr
    assert json.loads(done.stdout)["triangles"] == 1


def test_a_text_mesh_keeps_its_detail_far_from_the_origin(tmp_path):
    near = voxels_of(write_obj(tmp_path / "a.obj", SHARD))
    far = voxels_of(write_obj(tmp_path / "a.obj", SHARD.astype(float) + 2**26))
    assert far == {(x + 2**26, y + 2**26, z + 2**26) for x, y, z in near}


def test_a_dry_run_foretells_the_size_and_writes_nothing(tmp_path):
    flags = ["--preset", "crawler", "-o", tmp_path / "a.vnav"]
    dry = json.loads(voxnav("bake", CRYPT, "--dry-run", "--json", *flags).stdout)
    assert not list(tmp_path.iterdir())
    facts, _ = bake(CRYPT, *flags, into=tmp_path)
    assert all(dry[key] == facts[key] for key in ("size", "origin", "voxel_size"))
    assert (facts["voxel_size"], facts["agent"]["radius"], facts["agent"]["max_wall"]) == (0.1, 0.1, 0.3)
    assert 1 <= dry["level_bytes"] / (dry["voxels"] / 4) < 1.3


def test_only_keep_reachable_empties_a_box_with_a_hole(tmp_path):
    corners = list(itertools.product((0.5, 9.5), repeat=3))
    walls = ["1 2 4 3", "5 7 8 6", "1 5 6 2", "3 4 8 7", "1 3 7 5"]
    closed = write_obj(tmp_path / "closed.obj", corners, [*walls, "2 6 8 4"])
    holed = write_obj(tmp_path / "holed.obj", [*corners, (0.5, 7.5, 9.5), (9.5, 7.5, 9.5)], [*walls, "2 6 10 9"])
    flags = ["--voxel-size", 1, "--radius", 1, "--fill"]
    assert bake(closed, *flags)[0]["solid"] == 1000
    assert bake(holed, *flags)[0]["pieces"] == 2
    facts, passable = bake(holed, *flags, "--keep-reachable", "-1,5,5", field="passable")
    assert facts["pieces"] == 1
    assert (5, 5, 5) not in lattice(facts, passable)
    assert "solid voxel" in voxnav("bake", closed, *flags, "--keep-reachable", "5,5,5", status=2).stderr


def test_bounds_cut_meshes_and_voxel_maps_alike(tmp_path):
    facts, solid = bake(CRYPT, "--voxel-size", 0.5, "--bounds", "-0.7,0,0.2:9,4.1,12", into=tmp_path)
    assert (facts["origin"], facts["size"]) == ([-1, 0, 0], [20, 9, 24])
    np.save(tmp_path / "a.npy", solid)
    facts, cut = bake(tmp_path / "a.npy", "--bounds", "2,1,3.5,7,4,9")
    assert facts["origin"] == [2, 1, 3]
    assert np.array_equal(cut, solid[3:9, 1:4, 2:7])
    for bounds in "1,2,3", "0,0,0:1,1", "0,0,2:1,1,1", "0,0:0,1,1,1":
        assert "--bounds" in voxnav("bake", CRYPT, "--bounds", bounds, status=2).stderr


def test_a_changed_flag_or_buffer_is_baked_again(tmp_path):
    level = Gltf(SHARD).write(tmp_path / "a.gltf", uri="corners.bin")
    flags = ["--voxel-size", 1, "-o", tmp_path / "a.vnav"]
    for more in [], ["--fill"], ["--bounds", "0,0,0:9,9,9"], ["--preset", "flier"], ["--keep-reachable", "5,5,5"]:
        flags += more
        assert not bake(level, *flags)[0]["skipped"]
    assert bake(level, *flags)[0]["skipped"]
    (tmp_path / "corners.bin").write_bytes((SHARD / 2).tobytes())
    assert not bake(level, *flags)[0]["skipped"]
    assert "baked file" in voxnav("bake", tmp_path / "a.vnav", "--fill", status=2).stderr
    assert "baked with" in voxnav("bake", tmp_path / "a.vnav", "--preset", "crawler", status=2).stderr


def test_bench_takes_a_mesh_and_keeps_a_baked_files_pruning(tmp_path):
    facts, _ = bake(CRYPT, *INSIDE, "--radius", 0.4, "-o", tmp_path / "a.vnav", into=tmp_path)
    for number, words in enumerate([[CRYPT, *INSIDE, "--radius", 0.4], ["a.vnav"]], 1):
        voxnav("bench", *words, "--variants", "fastest", "--first", 3, "--repetitions", 1, cwd=tmp_path)
        folder = tmp_path / f"voxnav-run-{number}"
        assert json.loads((folder / "run.json").read_text())["levels"][0]["passable"] == facts["passable"]


def test_a_point_finds_its_way_through_a_mesh_without_opencl(tmp_path):
    words = ["path", CRYPT, *INSIDE, "--from", "2,3,6", "--to", "20,9,24", "--json"]
    without = json.loads(voxnav(*words, env=os.environ | {"OCL_ICD_VENDORS": str(tmp_path)}).stdout)
    assert (without["status"], without["points"]) == ("found", json.loads(voxnav(*words).stdout)["points"])


@pytest.mark.skipif(not shutil.which("oclgrind"), reason="Oclgrind is not installed")
@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="Oclgrind and ASan each want to be loaded first")
@pytest.mark.parametrize("kernels", ["cpu", "gpu"])
def test_voxelising_is_clean_under_oclgrind(tmp_path, kernels):
    corners = np.random.default_rng(3).uniform((-9, -1, -1), (80, 4, 9), (12, 3))
    level = write_obj(tmp_path / "a.obj", corners, [f"{i} {i + 1} {i + 2}" for i in range(1, 11)])
    flags = ["--voxel-size=1", "--bounds=0,0,0:70,3,8", f"--kernels={kernels}"]
    oclgrind = ["oclgrind", "--data-races", "--uniform-writes", "--check-api", "--log", tmp_path / "log"]
    command = [os.environ["VOXNAV"], "bake", level, *flags, f"--field=solid={tmp_path / 'simulated.npy'}"]
    assert "Oclgrind" in subprocess.check_output([*oclgrind, *command], text=True)
    assert (tmp_path / "log").read_text() == ""
    assert np.array_equal(np.load(tmp_path / "simulated.npy"), bake(level, *flags)[1])


def test_the_example_level_is_what_its_script_writes(tmp_path):
    subprocess.run([sys.executable, shutil.copy(CRYPT.with_suffix(".py"), tmp_path)], check=True)
    assert (tmp_path / "crypt.obj").read_text() == CRYPT.read_text()
