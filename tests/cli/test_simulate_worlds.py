"""`simulate` with all of a world's agents in one crowd."""

import csv
import json
import math
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from PIL import Image

from command import voxnav

LEVELS = Path(__file__).resolve().parents[2] / "examples/levels"
RED, BLUE, GREEN = (213, 48, 28), (0, 114, 178), (0, 138, 100)

Row = dict[str, str]


@pytest.fixture
def world() -> dict[str, Any]:
    description: dict[str, Any] = json.loads((LEVELS / "guarded-crypt.json").read_text())
    description["meshes"][0]["file"] = str(LEVELS / "crypt.obj")
    description["volumes"][0]["voxel_size"] = 0.4
    description["agents"][1]["max_wall"] = 1
    return description


def write(folder: Path, world: dict[str, Any]) -> Path:
    (folder / "world.json").write_text(json.dumps(world))
    return folder / "world.json"


def tracks(level: Path, *flags: object, status: int = 0) -> list[Row]:
    table = level.with_suffix(".csv")
    voxnav("simulate", level, *flags, "-o", table, status=status)
    with table.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def top_speed(rows: list[Row], name: str) -> float:
    return max(float(row["speed"]) for row in rows if row["agent_name"] == name)


def place(row: Row) -> list[float]:
    return [float(row[axis]) for axis in "xyz"]


def test_movers_take_the_agents_in_turn_each_at_its_own_speed(world: dict[str, Any], tmp_path: Path) -> None:
    rows = tracks(write(tmp_path, world), "--agents=8")
    assert list(rows[0])[-2:] == ["on_link", "agent_name"]
    assert [row["agent_name"] for row in rows[:8]] == (3 * ["bat", "spider", "guard"])[:8]
    assert (top_speed(rows, "bat"), top_speed(rows, "guard")) == pytest.approx((15 * 0.4, 1.5 * 1.8))
    assert {row["up_y"] for row in rows if row["agent_name"] == "guard"} == {"1"}


def test_flags_hold_for_every_agent_and_for_chooses_one(world: dict[str, Any], tmp_path: Path) -> None:
    level = write(tmp_path, world)
    rows = tracks(level, "--speed=2", "--from=2,6,2", "--seconds=2", status=1)
    assert [top_speed(rows, name) for name in ("bat", "spider", "guard")] == pytest.approx([2, 2, 2])
    assert place(rows[0]) == [2, 6, 2]
    assert {row["agent_name"] for row in tracks(level, "--for=guard", "--agents=2")} == {"guard"}
    assert {row["agent_name"] for row in tracks(level, "--agents=1", "--obstacles=0")} == {"bat"}


def test_regions_and_links_are_added_to_the_world(world: dict[str, Any], tmp_path: Path) -> None:
    level, trip = write(tmp_path, world), ["--agents=3", "--obstacles=0", "--from=4,2,6", "--to=22,2,6"]
    assert tracks(level, *trip, status=1)[-3]["state"] == "failed"
    assert any(row["on_link"] == "1" for row in tracks(level, *trip, "--link=15,2,6:19,2,6"))
    for box, has_effect in ("1,0,1:4,4,4", True), ("90,0,0:99,9,9", False):
        done = voxnav("simulate", level, "--agents=1", f"--region=box:{box},cost=2", "-o", tmp_path / "a.csv")
        assert ("no effect" not in done.stderr) == has_effect


def test_two_agents_of_one_size_start_apart_and_avoid_each_other(world: dict[str, Any], tmp_path: Path) -> None:
    world["agents"] = [world["agents"][2] | {"name": name} for name in ("red", "blue")]
    rows = tracks(write(tmp_path, world), "--agents=2", "--obstacles=0")
    assert math.dist(place(rows[0]), place(rows[1])) > 1
    for avoidance, keeps_apart in ("medium", True), ("off", False):
        ends = ("--from=" + ",".join(map(str, place(rows[-1]))), "--to=" + ",".join(map(str, place(rows[1]))))
        head_on = tracks(tmp_path / "world.json", "--agents=2", "--obstacles=0", *ends, "--avoidance", avoidance)
        nearest = min(math.dist(place(a), place(b)) for a, b in zip(head_on[::2], head_on[1::2], strict=True))
        assert (nearest > 0.58) == keeps_apart


def test_any_name_is_quoted_and_drawn(world: dict[str, Any], tmp_path: Path) -> None:
    names = ['bat, "the" large', "=1+1", "стражник $x^ " * 5]
    for agent, name in zip(world["agents"], names, strict=True):
        agent["name"] = name
    rows = tracks(write(tmp_path, world), "--agents=3", "--seconds=0.2", "-o", tmp_path / "a.gif", status=1)
    assert [row["agent_name"] for row in rows[:3]] == [names[0], "'=1+1", names[2]]
    assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF")


def test_each_kind_has_a_colour_and_a_walker_stands_tall(world: dict[str, Any], tmp_path: Path) -> None:
    flags = "--agents=3", "--obstacles=0", "--seconds=0.1", "--cut=y", "--at=8,0.3,6", "-o", tmp_path / "a.png"
    tracks(write(tmp_path, world), *flags, status=1)
    with Image.open(tmp_path / "a.png") as image:
        pixels = np.asarray(image.convert("RGB"), float)
    shades = pixels / np.maximum(pixels.max(axis=-1, keepdims=True), 1)
    legend = np.zeros(pixels.shape[:2], bool)
    legend[:120, :120] = True
    for colour in RED, BLUE, GREEN:
        is_colour = abs(shades - np.array(colour) / max(colour)).max(axis=-1) < 0.08
        assert (is_colour & legend).sum() > 10
    rows, columns = np.nonzero(is_colour & ~legend)
    assert np.ptp(rows) > 1.5 * np.ptp(columns) > 0


def test_a_tiled_world_runs_all_its_agents(world: dict[str, Any], tmp_path: Path) -> None:
    world["agents"].pop()
    world["volumes"][0]["tile"] = 32
    rows = tracks(write(tmp_path, world), "--agents=4", "-o", tmp_path / "a.png")
    assert [(row["agent_name"], row["state"]) for row in rows[-4:]] == 2 * [("bat", "arrived"), ("spider", "arrived")]
