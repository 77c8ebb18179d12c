"""Walkers in tiled and joined worlds, from the command line."""

import json
from pathlib import Path

import pytest

from command import facts, voxnav
from quads import floor, write_quads

ON_CPU = ["--device", "none"]
GUARD = ["--preset", "tight-indoor", "--max-drop", 3.5]
UP = ["--from", "1,0.2,3", "--to", "15,3.2,3", "--snap", 0.5]
DOWN = ["--from", "19,3.2,3", "--to", "23,0.2,3", "--snap", 0.5]


@pytest.fixture(autouse=True)
def hill(tmp_path, monkeypatch):
    """A ramp leads up from x = 4 to 12. At x = 20 there is a cliff, and beyond it a slope that is too steep."""
    monkeypatch.chdir(tmp_path)
    ramp = [(4, 0, 0), (4, 0, 6), (12, 3, 6), (12, 3, 0)]
    steep = [(24, 0, 0), (24, 0, 6), (26, 3, 6), (26, 3, 0)]
    write_quads(Path("hill.obj"), [floor(0, 4, 0), ramp, floor(12, 20, 3), floor(20, 24, 0), steep])


@pytest.mark.parametrize("marks", [[], ["--mark", "drops:19,3,0:20,4,2"]])
def test_tiles_give_the_walker_of_the_whole(marks):
    flags = [*GUARD, *marks, *ON_CPU]
    whole = facts("bake", "hill.obj", *flags, "-o", "whole.vnav")
    tiled = facts("bake", "hill.obj", *flags, "--tile", 16, "-o", "tiled.vnav")
    assert (tiled["passable"], tiled["voxel_height"]) == (whole["passable"], 0.125)
    assert tiled["agents"][0]["agent"] == whole["agent"]
    assert facts("bake", "hill.obj", *flags, "--tile", 16, "--dry-run")["volumes"] == tiled["volumes"]
    for ends in UP, DOWN:
        assert facts("path", "tiled.vnav", *ends, *GUARD)["cost"] == facts("path", "whole.vnav", *ends)["cost"]


def test_a_walker_crosses_joined_files():
    voxnav("bake", "hill.obj", *GUARD, *ON_CPU, "--bounds=-1,-1,-1:8,6,7", "--tile", 16, "-o", "west.vnav")
    east = ["bake", "hill.obj", *GUARD, *ON_CPU, "--bounds=8,-1,-1:27,6,7", "--voxel-size", 0.5, "-o", "east.vnav"]
    voxnav(*east)
    assert "0.25 wide and 0.125 high" in voxnav("join", "west.vnav", "east.vnav", "-o", "world.vnav").stdout
    assert facts("path", "world.vnav", *UP)["cost"] == pytest.approx(14.5, abs=0.5)
    assert len(facts("path", "world.vnav", *DOWN)["drops"]) == 1
    voxnav("simulate", "world.vnav", "--agents", 6, "--obstacles", 1, "-o", "tracks.csv")
    assert facts("range", "world.vnav", *UP, "--allowance", 17)["status"] == "found"
    voxnav("view", "world.vnav", *UP, "-o", "world.png")
    assert Path("world.png").stat().st_size > 1000
    voxnav(*east, "--max-slope", 30)
    assert "maximum slope 30" in voxnav("join", "west.vnav", "east.vnav", "-o", "world.vnav", status=2).stderr


def test_a_description_has_walkers_beside_fliers_in_several_volumes():
    volumes = [
        {"voxel_size": 0.25, "bounds": {"low": [-1, -1, -1], "high": [9, 6, 7]}, "tile": 16},
        {"voxel_size": 0.2, "bounds": {"low": [7, -1, -1], "high": [27, 6, 7]}},
    ]
    agents = [{"name": "bat", "radius": 0.3}, {"name": "guard", "preset": "tight-indoor"}]
    Path("world.json").write_text(json.dumps({"meshes": [{"file": "hill.obj"}], "agents": agents, "volumes": volumes}))
    baked = facts("bake", "world.json", *ON_CPU, "-o", "world.vnav")
    assert [agent["agent"]["kind"] for agent in baked["agents"]] == ["flier", "walker"]
    assert facts("path", "world.vnav", "--for", "guard", *UP)["cost"] == pytest.approx(14.5, abs=0.5)
    assert facts("path", "world.vnav", "--for", "guard", *DOWN, status=1)["status"] == "unreachable"
    assert facts("path", "world.vnav", "--for", "bat", *DOWN, "--snap", 1)["status"] == "found"
