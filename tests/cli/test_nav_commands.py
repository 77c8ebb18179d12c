"""Regions and links in every command, and the run-time queries of `path`, `range` and `view`."""

import csv
import io
import json
import math
import re
from pathlib import Path

import numpy as np
import pytest
from matplotlib import colormaps
from matplotlib.colors import to_rgb
from matplotlib.image import imread

from command import voxnav
from voxnav.view.style import COSTS, LINES

WEST, EAST = "0.5,0.5,0.5", "8.5,0.5,0.5"
DOOR = "3.5,0.5,0.5:5.5,0.5,0.5"
MUD = ["--region", "box:1,0,0:3,2,1,cost=1.5,tags=1"]
ACROSS = ["--from", WEST, "--to", EAST]
CAVE = ["--region", "sphere:6,6,6,4,cost=3", "--region", "box:0,0,0:12,2,12,cost=0.3"]
CAVE += ["--link", "1,1,1:10,10,10,cost=0,one-way,snap=3", "--link", "10,1,1:1,10,5,snap=3,cost=0.5"]


@pytest.fixture(autouse=True)
def levels(tmp_path, monkeypatch):
    """Two flat rooms of 4 by 3 with a wall between them, and a cube with scattered solids."""
    monkeypatch.chdir(tmp_path)
    Path("rooms.3dmap").write_text("voxel 9 3 1\n4 0 0\n4 1 0\n4 2 0\n")
    Path("rooms.3dmap.3dscen").write_text("version 1\nrooms.3dmap\n0 0 0 3 0 0 3 1\n")
    np.save("cave.npy", np.random.default_rng(1).random((12, 12, 12)) < 0.1)


def path(*words, level="rooms.3dmap", status=0):
    return json.loads(voxnav("path", level, "--json", *words, status=status).stdout)


@pytest.mark.parametrize("variant", ["fastest", "oracle"])
def test_a_path_tells_where_it_takes_a_link(variant):
    words = [*ACROSS, "--link", f"{DOOR},cost=0.25,one-way", "--variant", variant]
    found = path(*words)
    assert (found["cost"], found["links"]) == (6.5, [{"id": 1, "point": 3}])
    assert "3.5,0.5,0.5\nlink 1\n5.5,0.5,0.5\n" in voxnav("path", "rooms.3dmap", *words).stdout
    assert path(*words, "--from", EAST, "--to", WEST, status=1)["status"] == "unreachable"


def test_tags_forbid_regions_and_links():
    words = [*ACROSS, *MUD, "--link", f"{DOOR},tags=2"]
    assert path(*words)["cost"] == 9
    assert path(*words, "--forbid", 1)["cost"] == 12
    assert path(*words, "--forbid", 2, status=1)["status"] == "unreachable"
    assert "forbidden" in voxnav("path", "rooms.3dmap", *words, "--forbid=1", "--to=1,0,0", status=1).stderr


def test_a_partial_path_is_never_called_complete():
    found = path(*ACROSS, "--link", f"{DOOR},closed", "--partial", status=1)
    assert (found["status"], found["shortfall"], found["cost"]) == ("partial", "unreachable", 3)
    assert found["points"][-1] == [3.5, 0.5, 0.5]
    words = [*ACROSS, "--link", DOOR, "--budget", 1]
    assert path(*words, status=1) == {
        "status": "over_budget",
        "shortfall": None,
        "cost": None,
        "points": [],
        "links": [],
    }
    assert path(*words, "--partial", status=1)["shortfall"] == "over_budget"


def test_ends_are_snapped_on_request():
    words = ["--from", WEST, "--to", "4.2,0.5,0.5"]
    assert path(*words, status=1)["status"] == "goal_blocked"
    assert path(*words, "--snap", 1)["points"][-1] == [3.5, 0.5, 0.5]


@pytest.mark.parametrize("way", ["--smooth", "--variant=lazy-theta"])
def test_straight_lines(way):
    found = path("--from", WEST, "--to", "3.5,2.5,0.5", way)
    assert len(found["points"]) == 2 and found["cost"] == pytest.approx(math.sqrt(13))


@pytest.mark.parametrize("variant", ["fastest", "jps", "corridor"])
def test_a_range_has_the_oracles_costs(variant):
    start = ["--from", "2.5,3.5,2.5", *CAVE]

    def costs(allowance):
        done = voxnav("range", "cave.npy", *start, "--allowance", allowance, "--csv", "--variant", variant)
        return {",".join(row[:3]): float(row[3]) for row in list(csv.reader(io.StringIO(done.stdout)))[1:]}

    near, everywhere = costs(5), costs(1000)
    assert len(everywhere) == np.count_nonzero(~np.load("cave.npy"))
    assert near == {at: cost for at, cost in everywhere.items() if cost <= 5}
    assert list(near.values()) == sorted(near.values())
    for at in list(everywhere)[::300]:
        assert path(*start, "--to", at, "--variant=oracle", level="cave.npy")["cost"] == pytest.approx(everywhere[at])


def test_a_range_gives_a_path_and_a_random_point():
    words = ["range", "rooms.3dmap", "--from", WEST, "--allowance", 4, "--link", f"{DOOR},cost=0.5"]
    found = json.loads(voxnav(*words, "--json", "--to", "5.5,0.5,0.5", "--smooth").stdout)
    assert found["count"] == 13 and found["voxels"][-1] == [5.5, 0.5, 0.5, 4]
    assert found["path"]["cost"] == 4 and found["path"]["links"] == [{"id": 1, "point": 1}]
    drawn = [json.loads(voxnav(*words, "--json", "--random", seed).stdout)["random"] for seed in (0, 0, 1, 2, 3, 4)]
    assert drawn[0] == drawn[1] and len({tuple(at) for at in drawn}) > 2
    assert all(at in [voxel[:3] for voxel in found["voxels"]] for at in drawn)
    summary = "range found\nvoxels 13\ncostliest 5.5,0.5,0.5 at 4\nstatus unreachable\n"
    assert voxnav(*words, "--to", EAST, status=1).stdout == summary
    assert voxnav(*words, "--budget", 1, status=1).stdout == "range over_budget\n"


def test_bake_stores_them_and_notices_a_change():
    def bake(level, *flags):
        facts = json.loads(voxnav("bake", level, "-o", "a.vnav", "--json", *flags).stdout)
        return facts["skipped"], facts["regions"], facts["links"]

    assert bake("rooms.3dmap", *MUD) == (False, 1, 0)
    assert bake("rooms.3dmap", *MUD) == (True, 1, 0)
    assert bake("a.vnav", "--link", DOOR)[1:] == (1, 1)
    assert path(*ACROSS, level="a.vnav")["cost"] == 9
    assert path(*ACROSS, "--link", f"{WEST}:{EAST}", level="a.vnav")["links"] == [{"id": 3, "point": 0}]
    assert bake("rooms.3dmap", *MUD) == (False, 1, 0)
    assert bake("rooms.3dmap") == (False, 0, 0)
    assert b"REGN" not in Path("a.vnav").read_bytes()


@pytest.mark.parametrize(("seed", "kept"), [(WEST, 24), (EAST, 12)])
def test_keep_reachable_follows_links(seed, kept):
    done = voxnav("bake", "rooms.3dmap", "--json", "--keep-reachable", seed, "--link", f"{DOOR},one-way,closed")
    assert json.loads(done.stdout)["passable"] == kept


def test_verify_checks_searches_that_support_regions_and_links_and_skips_the_rest():
    text = voxnav("verify", "cave.npy", *CAVE, "--neighbours=6,26", "--corners=strict,cut", "--first=30").stdout
    assert {"fastest", "jps", "canonical/corners=cut", "corridor/neighbours=6"} <= set(re.findall(r"ok +(\S+)", text))
    assert re.search(r"- +bucket +skipped: bucket cannot honour", text) and re.search(r"- +boost\S* +skipped", text)
    assert "published costs are for a level with no regions" in voxnav("verify", "rooms.3dmap", *MUD).stdout


def test_solve_and_bench_use_area_costs_and_links():
    solved = voxnav("solve", "rooms.3dmap", "rooms.3dmap.3dscen", *MUD).stdout
    assert next(csv.DictReader(io.StringIO(solved)))["cost"] == "4"
    done = voxnav("bench", "rooms.3dmap", *MUD, "-o", "mud", "--repetitions", 1)
    assert "swap-heap was skipped" in done.stdout and "--baseline" in done.stdout
    voxnav("bench", "rooms.3dmap", "-o", "dry", "--repetitions", 1, "--variants", "fastest")
    mud, dry = (list(csv.DictReader(io.StringIO(Path(run, "queries.csv").read_text()))) for run in ("mud", "dry"))
    assert {float(row["oracle_cost"]) for row in mud} == {4} and mud[0]["level_hash"] != dry[0]["level_hash"]


def test_view_shows_a_range_regions_and_links():
    links = [f"--link={DOOR},one-way", "--link=3,1,0:5,1,0", "--link=3,2,0:5,2,0,closed"]
    words = [*ACROSS, "--allowance", 20, "--smooth", *MUD, *links, "--panels", "3d,voxels"]
    voxnav("view", "rooms.3dmap", *words, "-o", "a.png", "-o", "a.obj")
    below_the_key = imread("a.png")[150:, :, :3]
    for colour in (
        *(to_rgb(look.colour) for name, look in LINES.items() if name != "outline"),
        *colormaps[COSTS["range"].colour]([0.0, 1.0])[:, :3],
    ):
        assert (abs(below_the_key - colour).max(axis=-1) < 0.01).sum() > 50, colour
    mesh = Path("a.obj").read_text()
    names = ["solid", "passable", "region", "link", "one-way-link", "closed-link", "range", "path"]
    assert re.findall(r"^o (\S+)", mesh, re.MULTILINE) == names and "nan" not in mesh


def test_an_idle_region_is_warned_of():
    assert "no passable voxel" in voxnav("verify", "rooms.3dmap", "--region", "sphere:4.5,1.5,0.5,0.5").stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("verify --region cone:1,1,1", "expected sphere:X,Y,Z,R or box:"),
        ("verify --region sphere:1,1,1", "expected sphere:X,Y,Z,R or box:"),
        ("verify --region box:2,2,2:1,1,1", "the box"),
        ("verify --region sphere:1,1,1,1,cots=2", "did you mean 'cost'"),
        ("verify --region sphere:1,1,1,1,one-way", "unknown setting"),
        ("verify --region sphere:1,1,1,1,cost=0", "from 1/16 to 256"),
        ("verify --region sphere:1,1,1,1,cost=2,cost=3", "twice"),
        ("verify --region sphere:1,1,1,1,tags=65536", "a bit mask of tags"),
        ("verify --link 1,1,0", "expected the link's ends"),
        ("verify --link 1,1,0:2,2,0,closed=0", "takes no value"),
        ("verify --link 1,1,0:4,1,0", "--link 1,1,0:4,1,0: the link's end"),
        ("verify --link 1,1,0:6,1,0 --variants fastest,simd", "simd cannot honour"),
        ("verify --link 1,1,0:6,1,0 --no-oracle", "no regions or links"),
        ("bench --link 1,1,0:6,1,0 --variants fastest,bucket", "bucket cannot honour"),
        ("solve rooms.3dmap.3dscen --link 1,1,0:6,1,0 --variant simd", "simd cannot honour"),
        ("solve rooms.3dmap.3dscen --variant lazy-theta", "bench-nav"),
        ("verify --variants fastest,lazy-theta", "voxnav path"),
        ("bench --variants lazy-theta", "bench-nav"),
        ("path --from 0,0,0 --to 1,1,0 --variant oracle --smooth", "oracle does not take --smooth"),
        ("range --from 0,0,0", "needs both"),
        ("range --from 0,0,0 --allowance 1 --partial", "does not apply"),
        ("range --from 0,0,0 --allowance 1 --weight 2", "without a goal"),
        ("range --from 0,0,0 --allowance 1 --csv --random 1", "only the voxels"),
        ("view --allowance 1", "needs --from"),
    ],
)
def test_bad_usage_is_refused(words, cause):
    command, *flags = words.split()
    assert cause in voxnav(command, "rooms.3dmap", *flags, status=2).stderr


@pytest.mark.parametrize("words", ["generate cave -o a.3dmap", "bench"])
def test_generated_levels_refuse_them(words):
    assert "--region does not apply" in voxnav(*words.split(), *MUD, status=2).stderr


@pytest.mark.parametrize("variant", ["fastest", "hierarchy"])
def test_a_stretch_is_the_start_of_a_path_that_arrives(variant):
    words = [*ACROSS, "--link", DOOR, "--variant", variant]
    whole, first = path(*words), path(*words, "--stretch", 1.5)
    assert (whole["status"], whole["cost"]) == ("found", 8)
    assert (first["status"], first["shortfall"], first["points"]) == ("partial", "found", whole["points"][:3])
    assert path(*words, "--stretch", 100)["status"] == "found"
    assert path(*ACROSS, "--variant", variant, "--stretch", 2, status=1)["status"] == "unreachable"
