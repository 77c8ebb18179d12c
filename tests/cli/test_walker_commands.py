"""Walkers from the command line: their flags, marks, reports, worlds and pictures."""

import json
from pathlib import Path

import numpy as np
import pytest
from matplotlib.image import imread

from command import facts, voxnav
from quads import floor, hut, wall, write_quads
from test_view import scene_of
from voxnav.view.ground import GroundMaps

ON_CPU = ["--device", "none"]
WALKER = ["--height", 2, "--max-step", 1, "--max-drop", 3, *ON_CPU]
TOP, FOOT = "7.5,4.5,1.5", "0.5,1.5,1.5"
UPS = ["+x", "-x", "+y", "-y", "+z", "-z"]


def terraces():
    """Indexed (x, y, z): a floor, a kerb from x = 3, and from x = 6 a ledge two voxels higher."""
    solid = np.zeros((8, 8, 3), bool)
    solid[:, 0] = solid[3:, :2] = solid[6:, :4] = True
    return solid


@pytest.fixture(autouse=True)
def levels(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("ledge.npy", terraces().T.copy())
    ramp = [(4, 0, 0), (4, 0, 6), (6, 3, 6), (6, 3, 0)]  # 56 degrees
    write_quads(Path("ramp.obj"), [floor(0, 4, 0), ramp, floor(6, 10, 3)])


def refusal(*words):
    return voxnav(*words, status=2).stderr


def test_the_bake_counts_nodes_edges_and_components():
    baked = facts("bake", "ledge.npy", *WALKER)
    assert baked["ground"] == {"nodes": 24, "edges": 61, "steps": 34, "diagonals": 24, "drops": 3, "components": 2}
    assert (baked["agent"]["kind"], baked["agent"]["max_drop"], baked["pieces"]) == ("walker", 3, 2)
    assert "24 nodes and 61 edges: 34 steps, 24 diagonals and 3 one-way" in voxnav("bake", "ledge.npy", *WALKER).stdout
    assert facts("bake", "ledge.npy", *ON_CPU)["ground"] is None


@pytest.mark.parametrize("variant", ["fastest", "oracle"])
def test_a_path_names_its_drop_and_cannot_climb_it(variant):
    down = ["path", "ledge.npy", *WALKER, "--from", TOP, "--to", FOOT, "--variant", variant]
    assert "6.5,4.5,1.5\ndrop\n5.5,2.5,1.5\n" in voxnav(*down).stdout
    path = facts(*down)
    assert (path["drops"], path["links"]) == ([{"point": 1}], [])
    assert facts(*down, "--from", FOOT, "--to", TOP, status=1)["status"] == "unreachable"


def test_four_neighbours_take_no_diagonals():
    ask = ["path", "ledge.npy", *WALKER, "--from", "0.5,1.5,0.5", "--to", "2.5,1.5,2.5", "--neighbours"]
    assert [facts(*ask, count)["cost"] for count in (4, 8)] == pytest.approx([4, 8**0.5])


@pytest.mark.parametrize(
    ("preset", "measures"),
    [
        ("balanced", [0.5, 0.25, 0.3, 1.8, 0.35, 45, 1.5]),
        ("tight-indoor", [0.25, 0.125, 0.3, 1.8, 0.3, 45, 1]),
        ("large-outdoor", [1, 0.5, 0.45, 2, 0.5, 42, 2]),
        ("precision-platforming", [0.25, 0.125, 0.25, 1.6, 0.2, 40, 4]),
    ],
)
def test_presets(preset, measures):
    baked = facts("bake", "ramp.obj", "--preset", preset, *ON_CPU)
    keys = "voxel_size", "voxel_height", "radius", "height", "max_step", "max_slope", "max_drop"
    assert [(baked | baked["agent"])[key] for key in keys] == measures


def test_flags_override_a_preset_and_a_voxel_file_keeps_its_grid():
    baked = facts("bake", "ramp.obj", "--preset", "balanced", "--voxel-size", 0.2, "--max-drop", 0, *ON_CPU)
    assert (baked["voxel_height"], baked["agent"]["max_drop"]) == (0.1, 0)
    done = voxnav("bake", "ledge.npy", "--preset", "balanced", "--json", *ON_CPU)
    assert json.loads(done.stdout)["voxel_height"] == 1
    assert "can climb no step" in done.stderr


def test_bounds_crop_short_voxels():
    baked = facts("bake", "ledge.npy", *WALKER, "--voxel-height", 0.5, "--bounds", "3,0.6,0:8,4,3")
    assert (baked["size"], baked["origin"], baked["solid"]) == ([5, 7, 3], [3, 0.5, 0], 27)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--agent", "walker"], "a walker needs --height"),
        (["--agent", "crawler"], "a crawler needs --max-wall"),
        (["--max-step", 1], "--max-step applies only to a walker"),
        (["--mark", "drops:0,0,0:1,1,1"], "--mark applies only to a walker"),
        (["--agent", "flier", "--preset", "balanced"], "--preset balanced is not for a flier"),
        (["--height", 2, "--preset", "flier"], "--preset flier is not for a walker"),
        (["--height", 2, "--max-wall", 1], "--max-wall applies only to a crawler"),
        (["--height", 2, "--up", "w"], "expected +x"),
        (["--height", 2, "--mark", "lava:0,0,0:1,1,1"], "expected walkable, obstacle or drops"),
    ],
)
def test_flags_that_do_not_suit_are_refused(flags, cause):
    assert cause in refusal("bake", "ledge.npy", *flags)


def test_a_baked_file_remembers_its_walker():
    bake = ["bake", "ledge.npy", *WALKER, "-o", "walker.vnav"]
    voxnav(*bake)
    assert facts("bake", "walker.vnav", "--agent", "walker", "--max-step", 1, "--up", "y")["passable"] == 24
    changes = ["--height", 3], ["--max-step", 0], ["--max-slope", 9], ["--max-drop", 1], ["--up", "-y"]
    for flag, value in *changes, ["--voxel-height", 0.5]:
        assert f"it was baked with {flag}" in refusal("bake", "walker.vnav", flag, value)
    assert "baked with --agent walker" in refusal("bake", "walker.vnav", "--agent", "flier")
    for change in *changes, ["--voxel-height", 0.5], ["--mark", "drops:0,0,0:1,1,1"]:
        voxnav(*bake)
        assert [facts(*bake, *change)["skipped"] for _ in range(2)] == [False, True]


def test_marks():
    def ground(*marks):
        return facts("bake", "ledge.npy", *WALKER, *(f"--mark={mark}" for mark in marks))["ground"]

    assert ground("drops:6,4,0:7,5,0.5")["drops"] == 1
    assert ground("obstacle:0,0,0:0.5,1,3")["nodes"] == 21
    assert ground("obstacle:0,0,0:0.5,1,3", "walkable:0,0,0:0.5,1,0.5")["nodes"] == 22
    climb = ["bake", "ramp.obj", "--voxel-size", 0.1, "--height", 1.8, "--max-step", 0.3, *ON_CPU]
    assert [facts(*climb, *mark)["pieces"] for mark in ([], ["--mark", "walkable:4,0,0:6,3,6"])] == [2, 1]


def test_the_bake_warns_of_a_loose_link_and_of_no_ground():
    done = voxnav("bake", "ledge.npy", *WALKER, "--link", f"{FOOT}:1,7,1", "--link", f"{FOOT}:{TOP}", "--json")
    assert "its end at 1,7,1 has no ground" in done.stderr
    assert json.loads(done.stdout)["links"] == 1
    write_quads(Path("wall.obj"), [wall(0, 0, 9)])
    assert "the level has no ground" in voxnav("bake", "wall.obj", "--preset", "balanced", *ON_CPU).stderr


def test_pruning_keeps_the_floor_of_a_hut_and_not_its_roof():
    ground, roof, *walls = hut(0, 0)
    write_quads(Path("hut.obj"), [ground, roof[::-1], *walls])
    for flags, floors in ([], 2), (["--keep-inside"], 1), (["--keep-reachable", "3,1,3"], 1):
        voxnav("bake", "hut.obj", "--preset", "balanced", *ON_CPU, *flags, "--field", "passable=free.npy")
        heights = np.unique(np.nonzero(np.load("free.npy"))[1])
        assert (len(heights), heights[0]) == (floors, 2)


def test_a_generated_scenario_is_marked_as_another_agents():
    voxnav("generate", "cave", "--size", "24,24,24", "--queries", 3, *WALKER, "-o", "cave.3dmap")
    assert "height=2" in Path("cave.3dmap.3dscen").read_text()
    assert "FAILED" not in voxnav("verify", "cave.3dmap", "--variant", "fastest").stdout
    assert "--voxel-height" in refusal("generate", "cave", *WALKER, "--voxel-height", 0.5, "-o", "cave.3dmap")


def describe(agents, **more):
    Path("world.json").write_text(json.dumps({"meshes": [{"file": "ramp.obj"}], "agents": agents, **more}))
    return "world.json"


GUARD = {"name": "guard", "preset": "tight-indoor"}
BAT = {"name": "bat", "radius": 0.3}


def test_a_world_holds_every_kind_and_walkers_of_different_slopes():
    goat = {"name": "goat", "kind": "walker", "height": 1, "max_step": 0.4, "max_slope": 70, "up": "+y"}
    agents = [BAT, GUARD, goat, {"name": "spider", "preset": "crawler"}]
    world = describe(agents, links=[{"from": [1, 0.2, 3], "to": [1, 3, 3], "snap": 0.4}])
    done = voxnav("bake", world, *ON_CPU, "--json", "-o", "world.vnav")
    baked = json.loads(done.stdout)
    assert (baked["voxel_size"], baked["voxel_height"]) == (0.125, 0.125)
    assert [agent["agent"]["kind"] for agent in baked["agents"]] == ["flier", "walker", "walker", "crawler"]
    assert "guard: links[0]: the walker cannot use this link" in done.stderr
    climb = ["path", "world.vnav", "--from", "1,0.3,3", "--to", "8,3.3,3", "--snap", 0.5, "--for"]
    assert facts(*climb, "goat")["status"] == "found"
    assert facts(*climb, "guard", status=1)["status"] == "unreachable"


def test_a_link_between_volumes_is_not_said_to_be_loose():
    volumes = [{"bounds": {"low": [low, -1, 0], "high": [low + 1.5, 6, 6]}} for low in (0, 7.5)]
    links = [{"from": [1, 0.2, 3], "to": to, "snap": 0.4} for to in ([8, 3.2, 3], [1, 3, 3])]
    warnings = voxnav("bake", describe([GUARD, BAT], volumes=volumes, links=links), *ON_CPU, "-o", "world.vnav").stderr
    assert "links[0]" not in warnings
    assert "links[1]: the walker cannot use this link" in warnings
    across = facts("path", "world.vnav", "--for", "guard", "--from", "1,0.3,3", "--to", "8,3.3,3", "--snap", 0.5)
    assert across["status"] == "found"


def test_a_world_of_walkers_has_short_voxels_and_marks():
    marks = [{"kind": "walkable", "box": {"low": [4, 0, 0], "high": [6, 3, 6]}}]
    baked = facts("bake", describe([GUARD | {"max_step": 0.5}], marks=marks), *ON_CPU)
    assert (baked["voxel_size"], baked["voxel_height"], baked["agents"][0]["pieces"]) == (0.25, 0.125, 1)
    assert "marks are for walkers" in refusal("bake", describe([BAT], marks=marks))
    assert "need cubes" in refusal("bake", describe([BAT, GUARD], volumes=[{"voxel_height": 0.1}]))


def turned(up):
    """Saves the terraces with their y along `up`, and returns that axis."""
    axis = "xyz".index(up[1])
    solid = np.moveaxis(terraces(), 1, axis)
    np.save("turned.npy", (np.flip(solid, axis) if up[0] == "-" else solid).T.copy())
    return axis


@pytest.mark.parametrize("up", UPS)
def test_the_map_has_the_grounds_heights_and_drops(up):
    axis, short = turned(up), ["--height", 1, "--max-step", 0.5, "--max-drop", 1, "--voxel-height", 0.5]
    scene = scene_of("turned.npy", *short, "--up", up, *ON_CPU, "-o", "mesh.obj", "-o", "picture.png")
    maps = GroundMaps(scene)
    (nodes,) = maps.maps.values()
    bottom = -4 if up[0] == "-" else 0
    assert (maps.heights[nodes] - bottom).tolist() == [[0.5] * 3 + [1] * 3 + [2] * 2] * 3
    assert (maps.sign * np.diff(scene.drops[..., axis])).ravel().tolist() == [-1] * 3
    solid = Path("mesh.obj").read_text().split("o passable")[0]
    corners = np.array([line.split()[1:] for line in solid.splitlines() if line[0] == "v"], float)
    assert np.ptp(corners[:, axis]) == 2


def test_floors_that_overlap_get_a_map_each():
    solid = terraces()
    solid[:2, 5] = True
    np.save("bridge.npy", solid.T.copy())

    def first_cells(*flags):
        maps = GroundMaps(scene_of("bridge.npy", *WALKER, *flags))
        return [maps.heights[nodes[0, 0]] for nodes in maps.maps.values()]

    assert (first_cells(), first_cells("--at", "1,3,1")) == ([6, 1], [1])


def test_pictures_are_drawn_and_refuse_what_does_not_suit():
    everything = ["--from", TOP, "--to", FOOT, "--region", "box:0,0,0:2,2,2", "--panels", "ground,3d,voxels"]
    voxnav("view", "ledge.npy", *WALKER, *everything, "-o", "walk.png")
    assert len(np.unique(imread("walk.png")[::9, ::9].reshape(-1, 4), axis=0)) > 20
    assert "only a walker has ground" in refusal("view", "ledge.npy", "--panels", "ground")
    voxnav("bake", "ledge.npy", *WALKER, "-o", "walker.vnav")
    assert "with --up +y, not +z" in refusal("view", "walker.vnav", "--up", "z")


@pytest.mark.parametrize("up", ["+y", "-x"])
def test_simulated_walkers_stay_upright(up):
    axis = turned(up)
    voxnav("simulate", "turned.npy", *WALKER, "--up", up, "--agents", 2, "--obstacles", 0, "-o", "tracks.csv")
    tracks = np.genfromtxt("tracks.csv", delimiter=",", names=True)
    assert set(tracks[f"up_{'xyz'[axis]}"].round(6)) == {float(f"{up[0]}1")}
