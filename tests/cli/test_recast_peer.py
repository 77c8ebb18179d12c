"""The comparison with Recast and Detour, on small meshes whose answers are known."""

import os
import subprocess
from pathlib import Path

import pytest

from quads import floor, wall, write_quads

PEER = Path(os.environ.get("VOXNAV", "voxnav")).with_name("recast-peer")
pytestmark = pytest.mark.skipif(not PEER.exists(), reason="recast-peer is not built, as it needs librecast-dev")


def run(folder, levels, status=0):
    (folder / "levels.txt").write_text(levels)
    done = subprocess.run([PEER, folder / "levels.txt", folder, "60", "1"], capture_output=True, text=True, timeout=120)
    assert done.returncode == status, done.stderr
    return done


def compare(folder, quads):
    """The rows of the table of searches, and the one row of the table of agreement."""
    write_quads(folder / "yard.obj", quads)
    tables = []
    for table in run(folder, "yard.obj 0.25 0.25 0.5 2 0.5 45\n").stdout.split("\n\n"):
        header, _, *rows = ([cell.strip() for cell in line.split("|")] for line in table.splitlines())
        tables.append([dict(zip(header, row, strict=True)) for row in rows])
    return tables[0], tables[1][0]


def test_both_go_round_a_wall_and_neither_crosses_a_gap(tmp_path):
    searches, pairs = compare(tmp_path, [floor(0, 16, 0, 0, 12), wall(8.1, 0, 3, 0, 8), floor(18, 24, 0)])
    assert pairs["Agreement"] == "100.0%"
    assert 30 < int(pairs["Connected in both"]) < int(pairs["Pairs"]) == 60
    assert [row["Library"].split()[0] for row in searches] == ["Detour,", "Detour,", "voxnav", "voxnav"]
    for row in searches:
        assert float(row["Length"]) == pytest.approx(1, abs=0.05)
        assert float(row["Bake, ms"]) > 0


def test_a_bridge_that_faces_down_is_put_down_to_back_faces(tmp_path):
    _, pairs = compare(tmp_path, [floor(0, 6, 0), floor(6, 10, 0)[::-1], floor(10, 16, 0)])
    assert pairs["Connected only in voxnav"] == f"{60 - int(pairs['Connected in both'])} back faces"
    assert pairs["Only in Detour"] == "0"


def test_a_fence_whose_top_is_between_two_voxels_is_put_down_to_the_step(tmp_path):
    _, pairs = compare(tmp_path, [floor(0, 16, 0), wall(8.1, 0, 0.75)])
    assert pairs["Only in Detour"] == f"{60 - int(pairs['Connected in both'])} step"
    assert pairs["Connected only in voxnav"] == "0"


@pytest.mark.parametrize(
    ("levels", "message"), [("yard.obj 0.25\n", "expected a file"), ("lost.obj 1 1 1 2 1 45\n", "skipping lost.obj")]
)
def test_a_bad_list_of_levels_is_explained(tmp_path, levels, message):
    assert message in run(tmp_path, levels, status=2).stderr
