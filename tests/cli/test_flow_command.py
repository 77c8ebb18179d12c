"""`voxnav flow`, `voxnav view --flow`, and the flow kernels under Oclgrind. The C tests check fields in depth."""

import json
import math
import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from command import voxnav
from test_view import scene_of

WEST, EAST = "0.5,0.5,0.5", "8.5,0.5,0.5"
DOOR = "3.5,0.5,0.5:5.5,0.5,0.5"
FEATURES = ["--region", "sphere:6,6,6,4,cost=3", "--region", "box:0,0,0:17,2,12,cost=0.3"]
FEATURES += ["--link", "16,1,1:1,10,10,cost=0,one-way,snap=3", "--link", "10,1,1:1,10,5,snap=3,cost=0.5"]
LIBRARY = ["--no-opencl"]


@pytest.fixture(autouse=True)
def levels(tmp_path, monkeypatch):
    """Two flat rooms of 4 by 3 with a wall between them, and a box with scattered solids."""
    monkeypatch.chdir(tmp_path)
    rooms = np.zeros((1, 3, 9), bool)
    rooms[..., 4] = True
    np.save("rooms.npy", rooms)
    cave = np.random.default_rng(1).random((11, 12, 17)) < 0.15
    cave[0, 0, 0] = False
    np.save("cave.npy", cave)


def flow(*words, **options):
    facts = json.loads(voxnav("flow", *words, "--field", "field.npy", "--json", **options).stdout)
    return facts, np.load("field.npy")


def test_the_field_is_in_world_units_and_infinite_where_there_is_no_path():
    facts, field = flow("rooms.npy", "--voxel-size", 2, "--to", "1,1,1", *LIBRARY)
    assert (field.dtype, field.shape) == (np.float32, (1, 3, 9))
    assert field[0, 2, :4] == pytest.approx([4, 2 + 8**0.5, 2 * 8**0.5, 2 + 2 * 8**0.5])
    assert np.isinf(field[..., 4:]).all()
    assert (facts["status"], facts["count"], facts["kernels"], facts["path"]) == ("found", 12, None, None)
    assert facts["costliest"] == pytest.approx([7, 5, 1, 2 + 2 * 8**0.5])
    assert facts["flow_ms"] > 0


def test_the_kernels_and_the_library_give_the_oracles_costs():
    ask = ["cave.npy", "--to", WEST, *FEATURES]
    (facts, field), (_, right) = flow(*ask), flow(*ask, *LIBRARY)
    assert facts["kernels"] in ("cpu", "gpu")
    assert facts["compile_ms"] > 0
    assert facts["flow_ms"] >= facts["stages_ms"]["kernels"] > 0
    assert (field == right).all()
    assert facts["count"] == np.isfinite(field).sum()
    for z, y, x in np.argwhere(np.isfinite(field))[::400]:
        path = voxnav("path", *ask, "--from", f"{x},{y},{z}", "--variant", "oracle", "--json").stdout
        assert field[z, y, x] == pytest.approx(json.loads(path)["cost"], rel=2e-7)


def test_each_voxel_goes_to_the_nearest_goal_within_the_allowance():
    _, field = flow("rooms.npy", "--to", WEST, "--to", EAST, "--allowance", 2, *LIBRARY)
    assert field[0, 0].tolist() == [0, 1, 2, *[math.inf] * 3, 2, 1, 0]


def test_a_path_follows_the_field_through_a_one_way_link():
    ask = ["flow", "rooms.npy", "--link", f"{DOOR},one-way,tags=2", *LIBRARY]
    lines = voxnav(*ask, "--from", WEST, "--to", EAST).stdout.splitlines()
    assert lines[:2] == ["field found", "voxels 24"]
    assert lines[4:7] == ["status found", "cost 8", WEST]
    assert lines[-6:-3] == ["3.5,0.5,0.5", "link 1", "5.5,0.5,0.5"]
    assert "status unreachable" in voxnav(*ask, "--from", EAST, "--to", WEST, status=1).stdout
    assert "status unreachable" in voxnav(*ask, "--from", WEST, "--to", EAST, "--forbid", 2, status=1).stdout


def test_a_goal_that_cannot_be_used_is_named():
    wall = ["flow", "rooms.npy", *LIBRARY, "--field", "field.npy", "--to", "4.2,0.5,0.5"]
    done = voxnav(*wall, status=1)
    assert (done.stdout, done.stderr) == ("field goal_blocked\n", "voxnav: the voxel at --to 4.2,0.5,0.5 is solid\n")
    assert not Path("field.npy").exists()
    assert voxnav(*wall, "--snap", 1).stderr == ""
    assert "--to 0,9,0 is outside the level" in voxnav(*wall, "--to", "0,9,0", "--to", WEST).stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["flow", "rooms.npy"], "at least one --to"),
        (["flow", "rooms.npy", "--to", "1,2"], "--to"),
        (["flow", "rooms.npy", *["--to", WEST] * 65], "at most 64 goals"),
        (["flow", "rooms.npy", "--to", WEST, "--field", "rooms.npy"], "would overwrite the level"),
        (["flow", "rooms.npy", "--to", WEST, "--field", "a.vnav"], "writes .npy files"),
        (["flow", "rooms.npy", "--to", WEST, "--allowance", -1], "--allowance"),
        (["view", "rooms.npy", "--flow", WEST, "--to", EAST], "--to does not apply to --flow"),
        (["view", "rooms.npy", "--flow", WEST, "--neighbours", 6], "takes no search flags"),
    ],
)
def test_bad_input_is_refused(words, message):
    assert message in voxnav(*words, status=2).stderr


def test_with_no_driver_the_library_floods_unless_a_device_was_chosen(tmp_path):
    (tmp_path / "vendors").mkdir()
    ask, no_driver = ["flow", "rooms.npy", "--to", WEST], {"OCL_ICD_VENDORS": str(tmp_path / "vendors")}
    done = voxnav(*ask, environment=no_driver)
    assert "without OpenCL" in done.stdout
    assert "--device none" in done.stderr
    assert "pocl-opencl-icd" in voxnav(*ask, "--kernels", "gpu", environment=no_driver, status=3).stderr


@pytest.mark.skipif(not shutil.which("oclgrind"), reason="Oclgrind is not installed")
@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="Oclgrind and ASan each want to be loaded first")
@pytest.mark.parametrize("kernels", ["cpu", "gpu"])
def test_kernels_are_clean_under_oclgrind(kernels):
    oclgrind = ["oclgrind", "--data-races", "--uniform-writes", "--check-api", "--compute-units", "2", "--log", "log"]
    ask = ["cave.npy", "--to", WEST, "--to", "16,11,10", "--snap", 2, *FEATURES]
    facts, field = flow(*ask, "--kernels", kernels, wrapper=oclgrind)
    assert "Oclgrind" in facts["device"]
    assert Path("log").read_text() == ""
    assert (field == flow(*ask, *LIBRARY)[1]).all()


def test_a_picture_has_the_fields_costs_steps_and_path():
    ask = ["rooms.npy", "--link", f"{DOOR},one-way", "--flow", EAST, "--flow", "8.5,2.5,0.5", "--from", WEST]
    scene = scene_of(*ask, "--panels", "voxels")
    assert scene.slices["flow"][2][:, 0, 0].tolist() == [8, 7, 6, 5, math.inf, 3, 2, 1, 0]
    points, steps, _ = scene.arrows[2]
    assert len(points) == 21  # all but the goals and the link's entry
    assert steps[(points == [0.5, 2.5, 0.5]).all(axis=1)].tolist() == [[1, -1, 0]]
    assert [name for name, _ in scene.lines] == ["one-way-link", "path"]
    assert scene.ends()["goal"].tolist() == [[8.5, 0.5, 0.5], [8.5, 2.5, 0.5]]
    voxnav("view", *ask, "--panels", "3d,voxels", "-o", "a.svg", "-o", "a.obj")
    assert "cost to a goal" in Path("a.svg").read_text()
    assert "o flow" in Path("a.obj").read_text()
    assert (
        "there is no field: goal_blocked"
        in voxnav("view", "rooms.npy", "--flow", "4,0,0", "-o", "b.obj", status=1).stderr
    )
