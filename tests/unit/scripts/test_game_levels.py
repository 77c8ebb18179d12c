"""Baking the game levels and choosing their queries, for `make bench-game-levels`."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from voxnav import datasets, game_levels

ROOT = Path(__file__).resolve().parents[3]
MANIFEST = ROOT / "datasets/game-levels.toml"


def square(height, side, is_facing_up):
    corners = [f"v {x} {height} {z}" for x, z in [(0, 0), (0, side), (side, side), (side, 0)]]
    return corners, [(1, 2, 3), (1, 3, 4)] if is_facing_up else [(3, 2, 1), (4, 3, 1)]


@pytest.fixture
def hall(tmp_path):
    """A floor, a ceiling above it, and a roof above that."""
    lines = []
    for index, (corners, faces) in enumerate([square(0.7, 20, True), square(10.7, 20, False), square(20.7, 9, True)]):
        lines += [*corners, *("f " + " ".join(f"{4 * index + corner}/1" for corner in face) for face in faces)]
    (tmp_path / "hall.obj").write_text("\n".join(["vt 0 0", *lines]))
    return tmp_path / "hall.obj"


def ends_of(mesh, heights, flags=""):
    case = datasets.Case("hall", mesh.name, f"--preset flier --voxel-size 1 --bounds=0,0,0:20,30,20 {flags}", heights)
    game_levels.write_case(Path(os.environ["VOXNAV"]), case, mesh, mesh.with_suffix(".vnav"))
    return np.loadtxt(mesh.with_suffix(".3dscen"), int, skiprows=2).reshape(-1, 3)


def test_queries_lie_above_the_chosen_floors_where_the_agent_fits(hall):
    assert set(ends_of(hall, [0, 30])[:, 1]) == {3, 23}
    ends = ends_of(hall, [0, 15])
    assert len(ends) == 2 * game_levels.QUERIES and set(ends[:, 1]) == {3}
    assert set(ends[:, 0]) == set(ends[:, 2]) == set(range(1, 19))
    assert set(ends_of(hall, [0, 30], "--keep-reachable 5,5,5")[:, 1]) == {3}


def test_a_case_with_no_floor_for_the_agent_is_refused(hall):
    with pytest.raises(datasets.FetchError, match="no floor between"):
        ends_of(hall, [5, 15])
    with pytest.raises(datasets.FetchError, match="too little of the floor"):
        ends_of(hall, [15, 30], "--keep-reachable 5,5,5")


def test_missing_meshes_get_the_command_that_fetches_them(tmp_path):
    with pytest.raises(datasets.FetchError, match="make datasets SET=game-levels"):
        game_levels.write_cases(Path("voxnav"), MANIFEST, tmp_path, tmp_path / "out")


def test_the_real_levels_match_their_hashes_and_bake_with_their_flags(tmp_path, public_data):
    subprocess.run(["make", "-C", ROOT, "datasets", f"FROM={public_data}/game-levels", f"INTO={tmp_path}"], check=True)
    game_levels.write_cases(Path(os.environ["VOXNAV"]), MANIFEST, tmp_path, tmp_path / "out")
    assert len(list(tmp_path.glob("out/*.3dscen"))) == 4
    without_queries = {path.stem for path in tmp_path.glob("out/*.vnav") if not path.with_suffix(".3dscen").exists()}
    assert without_queries == {"pandora-walker", "turbine-walker"}
