"""bake --tile, and a volume that is cut into tiles in the commands that take a level."""

import csv
import io
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from baked import bake
from command import facts, voxnav
from quads import floor, wall, write_quads

LEVELS = Path(__file__).resolve().parents[2] / "examples" / "levels"
CRYPT = [LEVELS / "crypt.obj", "--voxel-size=0.4", "--radius=0.3"]
ACROSS = ["--from=4,2,6", "--to=22,2,6"]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("flags", "is_cut"),
    [([], False), (["--max-wall=1.1"], False), (["--bounds=2,1,2:20,5,9"], False), (["--keep-inside"], True)],
)
def test_tiles_have_the_voxels_of_the_whole(tmp_path, flags, is_cut):
    tiled = facts("bake", *CRYPT, *flags, "--tile=16", "-o", "t.vnav")
    for field in "solid", "passable":
        whole, voxels = bake(*CRYPT, *flags, field=field, into=tmp_path)
        assert np.array_equal(bake("t.vnav", field=field, into=tmp_path)[1], voxels)
    for key in "size", "origin", "voxel_size", "solid", "passable":
        assert tiled[key] == whole[key]
    assert tiled["tiles"] == np.prod(np.ceil(np.array(whole["size"]) / 16))
    assert tiled["volumes_cut"] == is_cut
    assert facts("bake", *CRYPT, *flags, "--tile=16", "--dry-run")["volumes"] == tiled["volumes"]
    text = voxnav("bake", *CRYPT, *flags, "--tile=16").stdout
    assert ("baked whole and then cut" in text, "on the CPU" in text) == (is_cut, not is_cut)


def test_a_voxel_file_and_a_baked_file_keep_their_costs():
    rng = np.random.default_rng(1)
    np.save("rocks.npy", rng.random((30, 40, 50)) < 0.003)
    np.savetxt("rocks.3dscen", rng.integers(2, 28, (30, 6)), "%d", header="version 1\nrocks", comments="")

    def costs(level):
        return [row["cost"] for row in csv.DictReader(io.StringIO(voxnav("solve", level, "rocks.3dscen").stdout))]

    voxnav("bake", "rocks.npy", "--radius=1", "-o", "whole.vnav")
    voxnav("bake", "rocks.npy", "--radius=1", "--tile=8", "-o", "tiled.vnav")
    assert facts("bake", "whole.vnav", "--tile=24", "-o", "cut.vnav")["tiles"] == 3 * 2 * 2
    assert facts("bake", "cut.vnav", "--volume=0", "--tile=32", "-o", "again.vnav")["tiles"] == 2 * 2 * 1
    assert sum(map(bool, costs("whole.vnav"))) > 15
    assert costs("whole.vnav") == costs("tiled.vnav") == costs("cut.vnav") == costs("again.vnav")


def test_only_changed_tiles_are_baked_again(tmp_path):
    ground = [floor(0, 64, 0), wall(4, 0, 4)]
    words = ["bake", write_quads(tmp_path / "a.obj", ground), "--voxel-size=0.5", "--tile=16", "-o", "t.vnav"]
    first = facts(*words)
    assert (first["tiles"], first["tiles_baked"], first["skipped"]) == (9, 9, False)
    assert (facts(*words)["tiles_baked"], facts(*words)["skipped"]) == (0, True)
    write_quads(tmp_path / "a.obj", [*ground, wall(36, 0, 2)])
    assert "1 of 9 tiles baked on the CPU; the rest are unchanged" in voxnav(*words).stdout
    reused = (tmp_path / "t.vnav").read_bytes()
    assert facts(*words, "--force")["tiles_baked"] == 9
    assert (tmp_path / "t.vnav").read_bytes() == reused
    assert facts(*words, "--radius=0.6")["tiles_baked"] >= 9


def test_a_damaged_file_is_refused_as_input_and_replaced_as_output(tmp_path):
    words = ["bake", *CRYPT, "--tile=16", "-o", "t.vnav"]
    voxnav(*words)
    good = (tmp_path / "t.vnav").read_bytes()
    (tmp_path / "t.vnav").write_bytes(good[:-40] + bytes([good[-40] ^ 1]) + good[-39:])
    assert "t.vnav" in voxnav("path", "t.vnav", *ACROSS, status=2).stderr
    assert "t.vnav" in voxnav("bake", "t.vnav", "-o", "copy.vnav", status=2).stderr
    assert not (tmp_path / "copy.vnav").exists()
    assert not facts(*words)["skipped"]
    assert (tmp_path / "t.vnav").read_bytes() == good


@pytest.mark.parametrize("pruning", [[], ["--keep-inside"]])
def test_regions_and_links_carry_over(pruning):
    edits = ["--region=box:6,0,0:10,7,12,cost=3", "--link=12,2,6:21,2,6,cost=0.5,snap=1", *pruning]
    tiled = facts("bake", *CRYPT, *edits, "--tile=16", "-o", "t.vnav")
    assert (tiled["regions"], tiled["links"]) == (1, 1)
    whole = facts("path", *CRYPT, *edits, *ACROSS)
    assert whole["links"][0]["id"] == 2
    assert facts("path", "t.vnav", *ACROSS) == whole
    assert facts("path", "t.vnav", *ACROSS, "--link=4,2,6:22,2,6,cost=0")["links"] == [{"id": 3, "point": 0}]
    assert "--link 1,0,1:4,2,6" in voxnav("bake", *CRYPT, "--link=1,0,1:4,2,6", "--tile=16", status=2).stderr


def test_every_command_takes_the_tiles():
    voxnav("bake", *CRYPT, "--keep-inside", "-o", "whole.vnav")
    voxnav("bake", *CRYPT, "--keep-inside", "--tile=16", "-o", "t.vnav")
    ask = ["--from=4,2,6", "--allowance=4"]
    assert facts("range", "t.vnav", *ask, "--radius=0.3", "--voxel-size=0.4") == facts("range", "whole.vnav", *ask)
    assert facts("flow", "t.vnav", "--to=4,2,6")["costliest"] == facts("flow", "whole.vnav", "--to=4,2,6")["costliest"]
    assert "5 of 5 answers right" in voxnav("verify", "t.vnav", "--first=5", "--variants=fastest").stdout
    for command, flags, suffix in ("view", [], "obj"), ("simulate", ["--agents=3"], "csv"):
        for level in "whole", "t":
            voxnav(command, f"{level}.vnav", *flags, "-o", f"{level}.{suffix}")
        assert Path(f"t.{suffix}").read_text() == Path(f"whole.{suffix}").read_text()
    voxnav("bench", "t.vnav", "--variants=fastest", "--first=3", "--repetitions=1", "-o", "run")


def test_a_volume_may_be_larger_than_a_level(tmp_path):
    mesh = write_quads(tmp_path / "long.obj", [floor(0, 5000, 0), wall(2500, 0, 40, -40, 3)])
    words = ["bake", mesh, "--voxel-size=0.25", "--radius=0.3"]
    assert "`voxnav bake --tile N` can bake it" in voxnav(*words, status=2).stderr
    baked = facts(*words, "--tile=64", "-o", "t.vnav")
    assert baked["size"][0] > 20000
    assert np.prod(baked["size"]) > 5e8  # so its tiles are loaded only as a search needs them
    route = facts("path", "t.vnav", "--from=1,1,1", "--to=4999,1,1")
    assert route["cost"] == pytest.approx(4998, rel=1e-3)
    x, y, z = np.array(route["points"]).T
    assert np.interp(2500, x, z) > 3.3 or np.interp(2500, x, y) > 40.3 or np.interp(2500, x, y) < -0.3
    reach = facts("range", "t.vnav", "--from=1007.9,10,-20", "--allowance=0.5", "--to=1008.4,10,-20")
    assert (reach["count"], reach["path"]["cost"]) == (33, pytest.approx(0.5))
    assert "--to is outside the volume" in voxnav("path", "t.vnav", "--from=1,1,1", "--to=6000,1,1", status=1).stderr
    for command in ["verify"], ["simulate"], ["flow", "--to=1,1,1"]:
        assert "over the limit" in voxnav(command[0], "t.vnav", *command[1:], status=2).stderr


def test_a_description_is_cut_by_its_key_or_by_the_flag(tmp_path):
    world = json.loads((LEVELS / "crypt.json").read_text())
    world["meshes"][0]["file"] = str(LEVELS / "crypt.obj")
    world["volumes"] = [{"voxel_size": 0.4}]
    world["agents"][1]["max_wall"] = 1
    world["portals"][0]["closed"] = False
    (tmp_path / "w.json").write_text(json.dumps(world))
    whole, tiled = facts("bake", "w.json", "-o", "whole.vnav"), facts("bake", "w.json", "--tile=16", "-o", "t.vnav")
    assert [agent["passable"] for agent in tiled["agents"]] == [agent["passable"] for agent in whole["agents"]]
    voxnav("bake", "whole.vnav", "--tile=16", "-o", "cut.vnav")
    for level in "t.vnav", "cut.vnav":
        assert facts("path", level, "--for=bat", *ACROSS) == facts("path", "whole.vnav", "--for=bat", *ACROSS)
    world["volumes"][0]["tile"] = 16
    world["portals"][0]["closed"] = True
    (tmp_path / "w.json").write_text(json.dumps(world))
    again = facts("bake", "w.json", "-o", "t.vnav")
    assert (again["tiles"], again["tiles_baked"], again["skipped"]) == (tiled["tiles"], 0, False)
    assert facts("path", "t.vnav", "--for=bat", *ACROSS, status=1)["status"] == "unreachable"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([*CRYPT, "--tile=7"], "expected a tile size from 8 to 1024 voxels, not 7"),
        ([*CRYPT, "--tile=16", "--prepare", "-o", "a.vnav"], "--prepare does not apply to tiles"),
        ([*CRYPT, "--tile=16", "--field=solid=a.npy"], "--field does not apply to --tile"),
        ([*CRYPT, "--tile=16", "--volume=0"], "--volume applies only to a world"),
        (["t.vnav", "--prepare", "-o", "a.vnav"], "--prepare does not apply to tiles"),
        (["t.vnav", "--tile=32"], "t.vnav: it is tiled or joined already"),
        (["t.vnav", "--radius=1"], "t.vnav: it was baked with --radius 0.3, not 1"),
        (["t.vnav", "--voxel-size=1"], "t.vnav: it was baked with --voxel-size 0.4, not 1"),
        (["t.vnav", "--fill"], "--fill does not apply to a baked file"),
        (["t.vnav", "--volume=0", "-o", "t.vnav"], "would replace the world"),
    ],
)
def test_what_cannot_go_with_tiles_is_refused(words, message):
    voxnav("bake", *CRYPT, "--tile=16", "-o", "t.vnav")
    assert message in voxnav("bake", *words, status=2).stderr


def test_bench_nav_times_the_search_in_tiles():
    printed = voxnav("bench-nav", *CRYPT, "--only=tiles", "--repetitions=1", "--sample=10").stdout
    loads, searches = csv.DictReader(io.StringIO(printed))
    assert (loads["benchmark"], searches["benchmark"], searches["samples"]) == ("load-tile", "search-tiles", "10")
    assert 0.85 < float(searches["mean_cost_ratio"]) < 1


def test_the_example_crowd_crosses_a_streamed_city():
    programs = Path(os.environ["VOXNAV"]).parent / "examples" / "city"
    subprocess.run([programs / "bake", "city.vnav", "4"], check=True)
    printed = subprocess.run([programs / "cross", "city.vnav"], check=True, capture_output=True, text=True).stdout
    assert "voxels   512 x 256 x 512" in printed
    assert "arrived  400 of 400" in printed
