"""`range --any-angle` and its outline, in `range` and `view`."""

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread

from command import facts, voxnav
from voxnav.view.style import LINES

ASK = ["--from", "10.5,1.5,10.5", "--allowance", 7.2, "--any-angle", "--device", "none"]
WALKER = ["--agent", "walker", "--height", 2]


@pytest.fixture
def yard(tmp_path):
    """A floor with a wall at x = 13, which ends at z = 12."""
    solid = np.zeros((21, 5, 21), bool)
    solid[:, 0], solid[:12, :, 13] = True, True
    np.save(tmp_path / "yard.npy", solid)
    return tmp_path / "yard.npy"


@pytest.mark.parametrize("agent", [[], ["--max-wall", 1], WALKER])
def test_costs_are_straight_lines_that_bend_round_the_wall(yard, agent):
    found = facts("range", yard, *ASK, *agent, "--to", "15.5,1.5,11.5")
    costs = {tuple(voxel[:3]): voxel[3] for voxel in found["voxels"]}
    assert costs[6.5, 1.5, 7.5] == pytest.approx(5)
    assert [point[::2] for point in found["path"]["points"]] == [[10.5, 10.5], [12.5, 12.5], [14.5, 12.5], [15.5, 11.5]]
    assert found["path"]["cost"] == pytest.approx(costs[15.5, 1.5, 11.5]) == 2 + 3 * 2**0.5
    assert "outline" not in found


def test_the_outline_is_a_mesh_or_loops(yard):
    triangles = np.array(facts("range", yard, *ASK, "--outline")["outline"]["triangles"])
    assert triangles.shape[1:] == (3, 3)
    assert triangles.min(axis=(0, 1)) == pytest.approx([3.3, 1, 3.3], abs=0.05)
    assert f"outline triangles {len(triangles)}\n" in voxnav("range", yard, *ASK, "--outline").stdout
    [loop] = facts("range", yard, *ASK, *WALKER, "--outline")["outline"]["loops"]
    assert np.min(loop, axis=0) == pytest.approx([3.3, 1.5, 3.3])


@pytest.mark.parametrize(("agent", "element"), [([], "f "), (WALKER, "l ")])
def test_view_draws_and_exports_the_outline(yard, tmp_path, agent, element):
    panels = "ground" if agent else "voxels"
    voxnav("view", yard, *ASK, *agent, "--panels", panels, "-o", tmp_path / "range.obj", "-o", tmp_path / "range.png")
    outline = (tmp_path / "range.obj").read_text().split("o outline\n")[1].split("\no ")[0]
    assert sum(line.startswith(element) for line in outline.splitlines()) > 40
    is_outline = abs(imread(tmp_path / "range.png")[..., :3] - to_rgb(LINES["outline"].colour)).max(axis=-1) < 0.02
    assert is_outline.sum() > 500


def test_what_cannot_be_done_is_refused(yard, tmp_path):
    def refusal(*words):
        return voxnav(*words, status=2).stderr

    assert "--outline needs --any-angle" in refusal("range", yard, *ASK[:4], "--outline")
    assert "--any-angle needs --allowance" in refusal("view", yard, "--any-angle")
    assert "cannot cut corners" in refusal("range", yard, *ASK, "--variant", "bucket", "--corners", "cut")
    parts = [tmp_path / "a.vnav", tmp_path / "b.vnav"]
    for part in parts:
        voxnav("bake", yard, "--device", "none", "-o", part)
    voxnav("join", *parts, "-o", tmp_path / "both.vnav")
    assert "--any-angle does not apply" in refusal("range", tmp_path / "both.vnav", *ASK)
