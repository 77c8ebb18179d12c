"""--keep-inside, leaks and --plug, and where a mesh's generated queries lie."""

import csv
import itertools
import json
import os
import re
from pathlib import Path

import numpy as np
import pytest

from command import voxnav

CRYPT = Path(__file__).resolve().parents[2] / "examples" / "levels" / "crypt.obj"
DATA = Path(os.environ.get("VOXNAV_DATA", "missing"))
SIZE = ["--voxel-size", 0.5]


def facts_of(level, *flags):
    done = voxnav("bake", level, *flags, "--json")
    return json.loads(done.stdout), done.stderr


def plugs_in(text):
    return re.findall(r"--plug=\S+", text)


@pytest.fixture
def roofless(tmp_path):
    """The crypt without the roof of its tower, which spans 16 to 26 in x and 18 to 26 in z, at a height of 11."""
    lines = CRYPT.read_text().splitlines()
    heights = [None] + [float(line.split()[2]) for line in lines if line.startswith("v ")]
    kept = [line for line in lines if not line.startswith("f ") or {heights[int(i)] for i in line.split()[1:]} != {11}]
    assert len(kept) == len(lines) - 1
    (tmp_path / "roofless.obj").write_text("\n".join(kept) + "\n")
    return tmp_path / "roofless.obj"


@pytest.mark.parametrize("preset", ["flier", "crawler"])
def test_the_inside_needs_no_point(preset):
    facts, warnings = facts_of(CRYPT, *SIZE, "--preset", preset, "--keep-inside")
    assert facts["passable"] == facts_of(CRYPT, *SIZE, "--preset", preset, "--keep-reachable=2,3,6")[0]["passable"]
    assert (facts["leaks"], facts["openings"], warnings) == (False, [], "")


@pytest.mark.parametrize("keep", ["--keep-inside", "--keep-reachable=2,3,6"])
@pytest.mark.parametrize("preset", ["flier", "crawler"])
def test_a_leak_is_located_and_its_plug_closes_it(roofless, preset, keep):
    flags = [*SIZE, "--preset", preset, keep]
    facts, warnings = facts_of(roofless, *flags)
    assert facts["leaks"]
    assert "leaks to the level's boundary through 1 opening" in warnings
    ((x, y, z),) = [opening["at"] for opening in facts["openings"]]
    assert 16 < x < 26
    assert 10.5 < y < 12
    assert 18 < z < 26
    assert facts["openings"][0]["plugs"] == [{"low": [16.5, 11, 18.5], "high": [26, 12, 26]}]
    assert plugs_in(warnings) == ["--plug=16.5,11,18.5:26,12,26"]
    plugged, warnings = facts_of(roofless, *flags, *plugs_in(warnings))
    assert (plugged["leaks"], warnings) == (False, "")
    assert plugged["passable"] == facts_of(CRYPT, *flags)[0]["passable"]


def test_a_hole_too_small_for_the_agent_is_no_leak(roofless):
    flags = [*SIZE, "--keep-inside", "--plug=17.5,11,18:26,11.5,26"]
    assert facts_of(roofless, *flags)[0]["leaks"]
    assert not facts_of(roofless, *flags, "--radius", 0.75)[0]["leaks"]


def test_a_voxel_file_can_be_plugged_but_has_no_faces(roofless, tmp_path):
    voxnav("bake", roofless, *SIZE, "--bounds=-2,-2,-2:28,14,28", "--field", f"solid={tmp_path / 'a.npy'}")
    flags = [tmp_path / "a.npy", "--keep-reachable=8,10,16"]
    plugs = plugs_in(facts_of(*flags)[1])
    assert len(plugs) == 1
    assert not facts_of(*flags, *plugs)[0]["leaks"]
    assert "needs a mesh's faces" in voxnav("bake", tmp_path / "a.npy", "--keep-inside", status=2).stderr


def test_open_air_is_named_as_such():
    facts, warnings = facts_of(CRYPT, *SIZE, "--keep-reachable=2,10,20")
    assert (facts["leaks"], facts["openings"]) == (True, [])
    assert "open air" in warnings


def test_a_second_large_part_is_pointed_out_and_can_be_added():
    flags = [*SIZE, "--keep-inside", "--plug=16.5,-1,3:17.5,6,9"]
    facts, warnings = facts_of(CRYPT, *flags)
    (more,) = re.findall(r"--keep-reachable=\S+", warnings)
    both, warnings = facts_of(CRYPT, *flags, more)
    assert (facts["pieces"], both["pieces"], warnings) == (1, 2, "")


def write_boxes(path, boxes):
    """Each box is (low, high), and faces outward unless two of its bounds are swapped on one axis."""
    faces = "-8 -7 -5 -6", "-4 -2 -1 -3", "-8 -4 -3 -7", "-6 -5 -1 -2", "-8 -6 -2 -4", "-7 -3 -1 -5"
    with path.open("w") as file:
        for low, high in boxes:
            file.writelines(f"v {x} {y} {z}\n" for x, y, z in itertools.product(*zip(low, high, strict=True)))
            file.writelines(f"f {face}\n" for face in faces)
    return path


def test_a_room_of_slabs_wins_over_the_outdoors_and_an_inverted_crate(tmp_path):
    slabs = [((0, -0.5, 0), (10, 0, 8)), ((0, 4, 0), (10, 4.5, 8)), ((10, 0, 0), (10.5, 4, 8))]
    slabs += [((0, 0, -0.5), (10, 4, 0)), ((0, 0, 8), (10, 4, 8.5))]
    round_door = [((-0.5, 0, 0), (0, 4, 3)), ((-0.5, 0, 5), (0, 4, 8)), ((-0.5, 2.5, 3), (0, 4, 5))]
    level = write_boxes(tmp_path / "a.obj", [*slabs, *round_door, ((8, 0.5, 1), (6, 2.5, 3))])
    flags = ["--voxel-size=0.25", "--keep-inside"]
    plugs = plugs_in(facts_of(level, *flags)[1])
    assert plugs
    assert facts_of(level, *flags, *plugs)[1] == ""
    voxnav("path", level, *flags, *plugs, "--from=1,1,1", "--to=9,3,7")


def test_mistakes_are_named(tmp_path):
    assert "outside the level" in facts_of(CRYPT, *SIZE, "--plug=90,0,0:91,1,1")[1]
    assert "--plug" in voxnav("bake", CRYPT, "--plug=1,1,1:0,0,0", status=2).stderr
    tight = ["--keep-inside", "--radius=9", "--bounds=0,0,0:26,11,26"]
    assert "agent fits" in voxnav("bake", CRYPT, *SIZE, *tight, status=2).stderr
    voxnav("bake", CRYPT, *SIZE, "-o", tmp_path / "a.vnav")
    for flag in "--keep-inside", "--plug=0,0,0:1,1,1":
        assert "baked file" in voxnav("bake", tmp_path / "a.vnav", flag, status=2).stderr


def test_a_new_plug_or_choice_of_space_is_baked_again(tmp_path):
    for flags in [], ["--keep-inside"], ["--keep-inside", "--plug=1,1,1:2,2,2"], ["--plug=1,1,1:2,2,3"]:
        words = [CRYPT, *SIZE, *flags, "-o", tmp_path / "a.vnav"]
        assert [facts_of(*words)[0]["skipped"] for _ in range(2)] == [False, True]


def bench(tmp_path, level, *flags):
    """The hash of the generated queries, and the run's note."""
    voxnav("bench", level, *flags, "--variants=fastest", "--first=5", "--repetitions=1", "-o", tmp_path, "--overwrite")
    (facts,) = json.loads((tmp_path / "run.json").read_text())["levels"]
    return facts["queries"]["hash"], " ".join(facts["notes"])


def test_bench_measures_the_inside_and_says_so(roofless, tmp_path):
    flags = [*SIZE, "--preset=flier"]
    queries, note = bench(tmp_path / "run", CRYPT, *flags)
    assert "The queries are inside" in note
    assert bench(tmp_path / "run", CRYPT, *flags, "--keep-reachable=2,3,6") == (queries, "")
    assert "a path may leave it" in bench(tmp_path / "run", roofless, *flags)[1]


def test_agents_start_indoors_even_if_the_level_leaks(roofless, tmp_path):
    flags = [*SIZE, "--preset=flier", "--agents=60", "--obstacles=0", "--seconds=0.01", "-o", tmp_path / "a.csv"]
    voxnav("simulate", roofless, *flags, status=1)
    with (tmp_path / "a.csv").open() as file:
        starts = np.array([[float(row[axis]) for axis in "xyz"] for row in csv.DictReader(file)][:60])
    rooms = [(0, 0, 0, 16, 7, 12), (16, 0, 4, 18, 4, 8), (18, 0, 2, 26, 5, 10), (20, 0, 10, 24, 4, 18)]
    rooms = np.array([*rooms, (16, 0, 18, 26, 11.5, 26)])
    assert ((rooms[:, :3] < starts[:, None]) & (starts[:, None] < rooms[:, 3:])).all(axis=2).any(axis=1).all()


@pytest.mark.parametrize("name", ["meshes/dungeon.obj", "game-levels/turbine.obj", "game-levels/pandora.obj"])
def test_one_round_of_plugs_seals_a_real_level(name):
    if not (DATA / name).exists():
        pytest.skip(f"{name} is not in $VOXNAV_DATA")
    flags = [DATA / name, "--preset=flier", "--keep-inside"]
    leaking, warnings = facts_of(*flags)
    sealed, _ = facts_of(*flags, *plugs_in(warnings))
    assert (leaking["leaks"], sealed["leaks"]) == (True, False)
    assert 0.02 < sealed["passable"] / leaking["passable"] < 0.2
