"""The command `simulate`, the crowd's benchmarks and examples/fly.c, in the crypt."""

import csv
import math
import os
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from command import voxnav

ROOT = Path(__file__).resolve().parents[2]


def bake(folder, name, *agent):
    crypt = ROOT / "examples/levels/crypt.obj"
    voxnav("bake", crypt, "--voxel-size", 0.4, *agent, "--keep-reachable", "2,2,2", "-o", folder / name)
    return folder / name


@pytest.fixture(scope="module")
def flier(tmp_path_factory):
    return bake(tmp_path_factory.mktemp("crypt"), "flier.vnav", "--radius", 0.4)


def rows_of(path):
    with path.open() as file:
        return list(csv.DictReader(file))


def test_fliers_bank_and_arrive_among_obstacles(flier, tmp_path):
    done = voxnav(
        "simulate", flier, "--agents", 4, "--from", "2,6,2", "--to", "24,9,24", "--rate", 5, "--speed", 16, cwd=tmp_path
    )
    assert done.stdout.split() == ["flier-tracks.csv", "flier-tracks.gif"]
    assert "4 of 4 agents arrived" in done.stderr
    rows = rows_of(tmp_path / "flier-tracks.csv")
    assert [row["state"] for row in rows[:4] + rows[-4:]] == 4 * ["pending"] + 4 * ["arrived"]
    assert {row["agent_name"] for row in rows} == {"default"}
    assert math.dist([float(rows[-4][axis]) for axis in "xyz"], (24, 9, 24)) < 1.5
    assert max(abs(float(row["bank"])) for row in rows) > 0.3
    with Image.open(tmp_path / "flier-tracks.gif") as animation:
        assert animation.n_frames == len(rows) // 4


def test_a_crawler_goes_from_the_floor_to_the_ceiling(tmp_path):
    crawler = bake(tmp_path, "crawler.vnav", "--radius", 0.2, "--max-wall", 1)
    ends = "--from", "6,0.7,5.5", "--to", "22,4.3,5.5"
    voxnav("simulate", crawler, "--agents", 1, "--obstacles", 0, *ends, "-o", tmp_path / "tracks.csv")
    ups = [float(row["up_y"]) for row in rows_of(tmp_path / "tracks.csv")]
    assert ups[0] > 0.99
    assert ups[-1] < -0.9


def test_obstacles_that_close_a_maze_are_removed(tmp_path):
    voxnav("generate", "maze", "--size", "11,7,11", "--seed", 1, "--queries", 1, "-o", tmp_path / "maze.3dmap")
    done = voxnav("simulate", tmp_path / "maze.3dmap", "--obstacles", 6, "-o", tmp_path / "tracks.csv")
    assert "obstacles were removed" in done.stderr


def test_a_seed_decides_the_tracks(flier, tmp_path):
    for name, seed in ("a", 5), ("b", 5), ("c", 6):
        voxnav("simulate", flier, "--seed", seed, "--seconds", 1, "-o", tmp_path / f"{name}.csv", status=1)
    assert rows_of(tmp_path / "a.csv") == rows_of(tmp_path / "b.csv") != rows_of(tmp_path / "c.csv")


def test_an_agent_with_no_path_is_a_negative_verdict_but_is_drawn(flier, tmp_path):
    flags = "--agents", 1, "--obstacles", 0, "--to", "2,9,25", "-o", tmp_path / "still.png"
    assert "1 had no path" in voxnav("simulate", flier, *flags, status=1).stderr
    assert (tmp_path / "still.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [("-o a.mp4", ".gif"), ("--to 99,0,0", "--to is outside"), ("--rate 0.1", "--rate"), ("--avoidance hihg", "high")],
)
def test_bad_flags_are_named_and_nothing_is_written(flier, tmp_path, flags, cause):
    assert cause in voxnav("simulate", flier, *flags.split(), cwd=tmp_path, status=2).stderr
    assert not list(tmp_path.iterdir())


def test_the_work_for_each_mover_stays_flat(flier):
    printed = voxnav("bench-nav", flier, "--only", "crowd,crowd-scale", "--repetitions", 1, "--sample", 10).stdout
    work = {row["benchmark"]: int(row["work"]) for row in csv.DictReader(printed.splitlines())}
    assert work["crowd-update"] > 0
    assert 9 < work["crowd-of-10000"] / work["crowd-of-1000"] < 12.5


def test_the_chase_plans_and_avoids_with_little_work(flier):
    flags = "--only", "chase", "--repetitions", 1, "--sample", 5
    (row,) = csv.DictReader(voxnav("bench-nav", flier, *flags).stdout.splitlines())
    assert (row["benchmark"], row["samples"]) == ("chase-frame", "900")
    assert 10 < int(row["work"]) / 900 / 200 < 100


def test_the_example_flies_through_the_crypt(flier):
    assert len((ROOT / "examples/fly.c").read_text().splitlines()) < 60
    example = Path(os.environ["VOXNAV"]).parent / "examples/fly"
    command = [example, flier, "2", "6", "2", "24", "9", "24"]
    *_, last, verdict = subprocess.run(
        command, capture_output=True, text=True, timeout=60, check=True
    ).stdout.splitlines()
    assert verdict == "arrived"
    assert math.dist(map(float, last.split(",")[0].split()), (24, 9, 24)) < 0.11
