"""Worlds of several volumes: join, their description, and the commands that take one."""

import csv
import itertools
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from command import facts, voxnav
from quads import hut, write_quads

LEVELS = Path(__file__).resolve().parents[2] / "examples" / "levels"
HUTS = {"near": (hut(0, 0), 0.25), "far": (hut(100, 106), 0.4)}  # their doors face away from each other
BETWEEN = ["--from=3,4,3", "--to=103,4,3"]


@pytest.fixture(autouse=True)
def huts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, (quads, size) in HUTS.items():
        mesh = write_quads(tmp_path / f"{name}.obj", quads)
        voxnav("bake", mesh, "--voxel-size", size, "--radius=0.4", "--device=none", "-o", f"{name}.vnav")
    return facts("join", "near.vnav", "far.vnav", "-o", "w.vnav")


@pytest.fixture
def crypts(tmp_path):
    shutil.copy(LEVELS / "crypt.obj", tmp_path)
    return json.loads((LEVELS / "two-crypts.json").read_text())


def write(description):
    Path("c.json").write_text(json.dumps(description))
    return "c.json"


def test_join_reports_the_volumes_as_they_were(huts):
    parts = [facts("bake", f"{name}.vnav") for name in HUTS]
    for volume, part in zip(huts["volumes"], parts, strict=True):
        assert volume == {key: part[key] for key in ("size", "origin", "voxel_size", "voxel_height")} | {
            "tile_size": None,
            "tiles": 1,
        }
    assert huts["solid"] == sum(part["solid"] for part in parts)
    flier = {"kind": "flier", "radius": 0.4, "max_wall": None, "shape": "sphere", "boundary": "open"}
    assert huts["agents"][0]["agent"] == flier
    assert huts.items() <= facts("bake", "w.vnav").items()


def test_a_path_keeps_its_clearance_from_door_to_door():
    route = facts("path", "w.vnav", *BETWEEN)
    assert route == facts("path", "w.vnav", *BETWEEN, "--smooth")
    points = np.array(route["points"])
    assert route["cost"] == pytest.approx(np.linalg.norm(np.diff(points, axis=0), axis=1).sum())
    assert 112 < route["cost"] < 125
    along = np.concatenate([np.linspace(*pair, 4000) for pair in itertools.pairwise(points)])
    for quad in HUTS["near"][0] + HUTS["far"][0]:
        assert np.linalg.norm(along - np.clip(along, np.min(quad, 0), np.max(quad, 0)), axis=1).min() > 0.399
    assert facts("path", "w.vnav", "--from=0,900,0", "--to=3000,4900,0")["cost"] == pytest.approx(5000)
    assert "--from is not passable" in voxnav("path", "w.vnav", "--from=3,0,3", "--to=50,0,0", status=1).stderr
    assert facts("path", "w.vnav", *BETWEEN, "--budget=5", status=1)["status"] == "over_budget"
    linked = facts("path", "w.vnav", *BETWEEN, "--link=3,4,3:103,4,3,cost=0.25")
    assert (linked["cost"], linked["links"]) == (pytest.approx(25, abs=0.1), [{"id": 1, "point": 0}])


def test_a_range_inside_a_volume_is_that_of_its_level():
    ask = ["--from=3,4,3", "--allowance=2", "--to=3,6,3", "--snap=1.5", "--random=1"]
    ours, alone = facts("range", "w.vnav", *ask), facts("range", "near.vnav", *ask)
    assert np.allclose(sorted(ours["voxels"]), sorted(alone["voxels"]))
    assert [voxel[3] for voxel in ours["voxels"]] == sorted(voxel[3] for voxel in ours["voxels"])
    assert ours["path"]["cost"] == pytest.approx(alone["path"]["cost"])
    assert ours["random"] in [voxel[:3] for voxel in ours["voxels"]]
    assert min(voxel[0] for voxel in facts("range", "w.vnav", "--from=1,1,3", "--allowance=5")["voxels"]) < -3.5


def test_the_output_may_be_an_input_and_survives_a_failure(tmp_path):
    third = ["bake", write_quads(tmp_path / "third.obj", hut(50, 50)), "--voxel-size=0.5", "-o", "third.vnav"]
    voxnav(*third, "--radius=0.5")
    before = (tmp_path / "w.vnav").read_bytes()
    words = ["join", "w.vnav", "third.vnav", "-o", "w.vnav"]
    assert voxnav(*words, status=2).stderr == (
        "voxnav: third.vnav: it cannot be joined to the first file, w.vnav, because its agent 'default' has radius "
        "0.5, and the first's has 0.4\n"
    )
    assert (tmp_path / "w.vnav").read_bytes() == before
    voxnav(*third, "--radius=0.4", "--tile=8")
    assert [volume["tiles"] for volume in facts(*words)["volumes"]] == [1, 1, 27]
    assert facts("path", "w.vnav", "--from=53,4,3", "--to=103,4,3")["status"] == "found"


def test_join_names_a_file_that_the_library_refuses():
    for name in HUTS:
        voxnav("bake", f"{name}.obj", "--voxel-size", HUTS[name][1], "--max-wall=20", "-o", f"{name}.vnav")
    message = voxnav("join", "far.vnav", "near.vnav", "-o", "x.vnav", status=2).stderr
    assert message.startswith("voxnav: near.vnav: to cut or join volumes")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["join", "near.vnav", "far.vnav"], "join needs -o WORLD.vnav"),
        (["join", "near.vnav", "far.obj", "-o", "x.vnav"], "far.obj: only baked files can be joined"),
        (["join", "near.vnav", "gone.vnav", "-o", "x.vnav"], "gone.vnav: cannot"),
        (["join", "near.vnav", "./near.vnav", "-o", "x.vnav"], "the file is given twice"),
        (["path", "w.vnav", *BETWEEN, "--variant=oracle"], "--variant does not apply to a search across several"),
        (["path", "w.vnav", *BETWEEN, "--neighbours=6"], "--neighbours does not apply"),
        (["path", "near.vnav", *BETWEEN, "--volume=0"], "--volume applies only to a world"),
        (["range", "w.vnav", *BETWEEN, "--allowance=1", "--smooth"], "--smooth with --allowance does not apply"),
        (["flow", "w.vnav", "--to=3,4,3"], "choose one with --volume N; the world has 0 (35 x 35 x 35 voxels from"),
        (["verify", "w.vnav", "--volume=2"], "w.vnav: there is no volume 2"),
        (["bench", "w.vnav", "-o", "run"], "--volume N"),
        (["bench-nav", "w.vnav"], "--volume N"),
        (["view", "w.vnav", "--flow=3,4,3"], "--flow needs one level"),
        (["view", "w.vnav", "--panels=clearance"], "needs one level"),
        (["bake", "w.vnav", "--prepare", "-o", "x.vnav"], "--prepare does not apply"),
    ],
)
def test_bad_usage_is_named(words, message):
    assert message in voxnav(*words, status=2).stderr


def test_one_volume_can_be_chosen():
    inside = ["--from=101,1,1", "--to=105,4,5"]
    assert facts("path", "w.vnav", "--volume=1", *inside) == facts("path", "far.vnav", *inside)
    assert facts("path", "w.vnav", "--volume=0", *inside, status=1)["status"] == "out_of_bounds"
    assert facts("flow", "w.vnav", "--volume=1", "--to=103,4,3")["voxel_size"] == 0.4
    assert "5 of 5 answers right" in voxnav("verify", "w.vnav", "--volume=1", "--first=5", "--variants=jps").stdout
    voxnav("bench", "w.vnav", "--volume=1", "--variants=fastest", "--first=3", "--repetitions=1", "-o", "run")
    assert json.loads(Path("run/run.json").read_text())["levels"][0]["bake_flags"] == ["--volume", "1"]


def test_view_shows_every_volume_and_the_path():
    assert "resampled to voxels of 0.4" in voxnav("view", "w.vnav", *BETWEEN, "-o", "a.obj", "-o", "a.png").stderr
    assert Path("a.png").stat().st_size > 10000
    layers = {}
    for name, *lines in (part.splitlines() for part in Path("a.obj").read_text().split("\no ")[1:]):
        layers[name] = np.array([line.split()[1:] for line in lines if line.startswith("v ")], float)
    assert np.allclose(layers["path"], facts("path", "w.vnav", *BETWEEN)["points"])
    assert np.allclose([layers["solid"].min(0), layers["solid"].max(0)], [[0, 0, 0], [106, 6, 6]], atol=0.8)
    assert not np.any((layers["passable"][:, 0] > 9) & (layers["passable"][:, 0] < 97))


@pytest.mark.parametrize(("seconds", "crosses"), [(300, True), (20, False)])
def test_simulated_agents_cross_if_they_have_time(seconds, crosses):
    done = voxnav("simulate", "w.vnav", "--agents=4", "--seconds", seconds, "-o", "a.csv")
    assert "4 of 4 agents arrived" in done.stderr
    with Path("a.csv").open() as table:
        is_far = [float(row["x"]) > 50 for row in csv.DictReader(table)]
    assert is_far[:4] == [False, True, False, True]
    assert is_far[-4:] == [at != crosses for at in is_far[:4]]


def test_the_example_has_free_space_a_link_and_rooms(crypts):
    baked = facts("bake", write(crypts), "-o", "c.vnav")
    assert [(volume["voxel_size"], volume["tiles"]) for volume in baked["volumes"]] == [(0.2, 9), (0.25, 1)]
    assert facts("bake", "c.json", "--dry-run")["volumes"] == baked["volumes"]
    ends = ["--from=4,0.5,6", "--to=64,0.5,6", "--snap=1"]
    bat, spider = (facts("path", "c.vnav", "--for", agent, *ends) for agent in ("bat", "spider"))
    assert (len(bat["links"]), len(spider["links"])) == (0, 1)
    assert [passage["name"] for passage in bat["passages"]] == ["west hall", None, "east hall"]
    assert facts("path", "c.json", "--for=bat", *ends) == bat
    outside = voxnav("path", "c.vnav", "--for=spider", "--from=4,0.5,6", "--to=44,0.5,6", status=1)
    assert "--to is outside every volume" in outside.stderr


def test_a_description_bakes_only_its_changed_tiles(crypts):
    crypts["volumes"][1]["tile"] = 48
    words = ["bake", write(crypts), "-o", "c.vnav"]
    assert facts(*words)["tiles"] == 9 + 6
    crypts["meshes"].append({"file": "near.obj", "scale": 0.1, "offset": [61, 0, 1]})
    write(crypts)
    assert facts(*words)["tiles_baked"] == 1
    reused = Path("c.vnav").read_bytes()
    assert facts(*words, "--force")["tiles_baked"] > 10
    assert Path("c.vnav").read_bytes() == reused


def test_a_preset_has_one_size_and_each_volume_its_own_pruning(crypts):
    crypts |= {"agents": [{"name": "bat", "preset": "flier"}], "links": []}
    crypts["meshes"][1]["exclude"] = []
    crypts["volumes"][1] |= {"keep_inside": True, "bounds": {"low": [58, -2, -2], "high": [88, 13, 28]}}
    assert facts("bake", write(crypts), "-o", "c.vnav")["agents"][0]["agent"]["radius"] == 1.5 * 0.25
    assert facts("path", "c.vnav", "--from=4,2,6", "--to=4,2,16")["status"] == "found"
    assert facts("path", "c.vnav", "--from=4,2,6", "--to=64,2,16", status=1)["status"] == "goal_blocked"


@pytest.mark.parametrize(
    ("keys", "value", "message"),
    [
        (["volumes", 1, "bounds"], None, "volumes[1].bounds: this key is missing"),
        (["volumes", 1, "tile"], "big", "volumes[1].tile: expected a whole number"),
        (["volumes", 1, "voxel_size"], 0.001, "volumes[1]: at voxel size 0.001 the level would be"),
        (["volumes", 1, "keep_reachable"], [[4, 2, 6]], "volumes[1].keep_reachable[0]: nothing is reachable"),
        (["agents", 1, "name"], "bat", "agents[1]: the world already has an agent named 'bat'"),
        (["agents", 1, "max_wall"], 30, "volumes[0]: to cut or join volumes"),
        (["links", 0], {"from": [4, 0, 6], "to": [64, 2, 6]}, "links[0]: "),
    ],
)
def test_a_mistake_is_named_by_file_key_and_cause(crypts, keys, value, message):
    place = crypts
    for key in keys[:-1]:
        place = place[key]
    place[keys[-1]] = value
    assert f"c.json: {message}" in voxnav("bake", write(crypts), status=2).stderr
