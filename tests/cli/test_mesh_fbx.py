"""FBX files, as text and as binary."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest

from baked import refusal
from fbx_files import FBX_FEATURES, Fbx
from mesh_files import SHARD, triangles_in, voxels_of, write_obj


def shard_file() -> tuple[Fbx, int]:
    file = Fbx()
    node = file.add_node(name="room")
    file.add_mesh(node, [SHARD])
    return file, node


@pytest.mark.parametrize("feature", FBX_FEATURES)
def test_a_feature_gives_the_triangles_that_it_means(tmp_path: Path, feature: Callable) -> None:
    file, corners = feature()
    expected = voxels_of(write_obj(tmp_path / "plain.obj", corners))
    assert voxels_of(file.write(tmp_path / "a.fbx")) == expected
    assert voxels_of(file.write(tmp_path / "a.fbx", is_binary=True)) == expected


def test_a_wall_keeps_its_doorway_and_its_axes(tmp_path: Path) -> None:
    outline = [(0, 0), (2, 0), (2, 3), (5, 3), (5, 0), (7, 0), (7, 5), (0, 5)]
    file = Fbx()
    file.version = 7700
    file.add_mesh(file.add_node(), [[(x + 0.5, y + 0.5, 0.5) for x, y in outline]])
    wall = {(x, y, 0) for x in range(8) for y in range(6) if x not in (3, 4) or y >= 3}
    assert voxels_of(file.write(tmp_path / "a.fbx", is_binary=True)) == wall


def test_a_file_that_is_cut_short_is_refused(tmp_path: Path) -> None:
    file, _ = shard_file()
    text, binary = file.as_text(), file.as_binary()
    cuts = [text[: text.index(word)] for word in (b"6.5", b"room", b"Connections")]
    for data in *cuts, text[:-2], binary[:10], binary[:-60], binary[:-13]:
        (tmp_path / "a.fbx").write_bytes(data)
        assert "cut short" in refusal(tmp_path / "a.fbx")


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        (b"7400", b"6100", "FBX 6.1 is not supported"),
        (b"*9", b"*12", "array of Vertices"),
        (b"0,1,-3", b"0,3,-3", "vertex 3"),
        (b"0,1,-3", b"0,1,2", "last face has no end"),
        (b"976, 0", b"976, 1152921504606846976", "its own ancestor"),
        (b"FBXVersion: 7400", b"}", "line 4 has a closing brace too many"),
    ],
)
def test_a_file_is_refused_with_its_cause(tmp_path: Path, right: bytes, wrong: bytes, cause: str) -> None:
    (tmp_path / "a.fbx").write_bytes(shard_file()[0].as_text().replace(right, wrong))
    assert cause in refusal(tmp_path / "a.fbx")


@pytest.mark.parametrize("is_binary", [False, True])
def test_exclude_leaves_out_a_node_or_a_material(tmp_path: Path, is_binary: bool) -> None:
    file, room = shard_file()
    door = file.add_node(room, name="rig::door")
    file.add_mesh(door, [SHARD] * 3, ("LayerElementMaterial", 0, [("Materials", np.array([1, 0, 1]))]))
    for name in "oak", "glass":
        file.add("Material", "", door, name=name)
    file.add("Geometry", "NurbsSurface", file.add_node(name="dome"))
    level = file.write(tmp_path / "a.fbx", is_binary)
    assert "'dome' is a NURBS surface" in refusal(level)
    assert triangles_in(level, "--exclude", "dome", "--exclude", "glass") == 2
    assert triangles_in(level, "--exclude", "dome", "--exclude", "rig::door") == 1
    assert "leaves no triangles" in refusal(level, "--exclude", "dome", "--exclude", "room")
