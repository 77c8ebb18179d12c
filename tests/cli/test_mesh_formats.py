"""glTF files, and --exclude. tests/unit/import has OBJ, STL and PLY, and the cutting of faces."""

import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest

from baked import bake, refusal
from command import voxnav
from mesh_files import GLTF_FEATURES, SHARD, Gltf, gltf_1, rows, triangles_in, voxels_of, write_obj

SHARDS = np.vstack([SHARD + np.float32([8 * (i % 3), 5 * (i // 3), i % 2]) for i in range(9)])


def needs(program: str) -> pytest.MarkDecorator:
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def assert_same_shape(level: Path, corners: np.ndarray) -> None:
    """Compression rounds the corners, which may change a voxel that a triangle only grazes."""
    voxels, expected = voxels_of(level), voxels_of(write_obj(level.with_name("plain.obj"), corners))
    assert len(voxels ^ expected) <= len(expected) // 10


@pytest.mark.parametrize("feature", GLTF_FEATURES)
def test_a_gltf_feature_gives_the_triangles_that_it_means(tmp_path: Path, feature: Callable) -> None:
    file, corners = feature()
    assert voxels_of(file.write(tmp_path / "a.glb")) == voxels_of(write_obj(tmp_path / "plain.obj", corners))


@needs("gltfpack")
@pytest.mark.parametrize(("name", "flags"), [("a.glb", []), ("a.gltf", ["-cc"]), ("a.glb", ["-cc", "-mi"])])
def test_what_gltfpack_writes_is_read(tmp_path: Path, name: str, flags: list[str]) -> None:
    """With -cc, the instances go through meshopt's filters for quaternions and exponents."""
    nodes = [{"children": [1, 2]}, {"mesh": 0}, {"mesh": 0, "translation": [0, 0, 30], "rotation": [0.5] * 4}]
    source = Gltf(SHARDS, nodes=nodes).write(tmp_path / "source.glb")
    subprocess.run(["gltfpack", "-i", source, "-o", tmp_path / name, *flags], check=True)
    assert (b"_meshopt_compression" in (tmp_path / name).read_bytes()) == bool(flags)
    assert_same_shape(tmp_path / name, np.vstack([SHARDS, SHARDS[:, [2, 0, 1]] + np.float32([0, 0, 30])]))


@needs("draco_encoder")
def test_draco_compression_is_read(tmp_path: Path) -> None:
    source, packed = write_obj(tmp_path / "source.obj", SHARDS), tmp_path / "a.drc"
    subprocess.run(["draco_encoder", "-i", source, "-o", packed, "-qp", "16"], check=True, capture_output=True)

    def write(data: bytes) -> Path:
        file = Gltf(SHARDS * 0, extensionsRequired=["KHR_draco_mesh_compression"])
        del file.json["accessors"][0]["bufferView"]
        draco = {"bufferView": file.add_view(data), "attributes": {"POSITION": 0}}
        file.primitive["extensions"] = {"KHR_draco_mesh_compression": draco}
        return file.write(tmp_path / "a.glb")

    assert_same_shape(write(packed.read_bytes()), SHARDS)
    assert "Draco" in refusal(write(packed.read_bytes()[:40]))


def test_a_buffers_name_may_be_escaped(tmp_path: Path) -> None:
    level = Gltf(SHARDS).write(tmp_path / "a.gltf", uri="caf%C3%A9%20level.bin")
    assert triangles_in(level) == 9
    buffer = tmp_path / "café level.bin"
    buffer.write_bytes(buffer.read_bytes()[:-1])
    assert "cut short" in refusal(level)
    buffer.unlink()
    assert "café level.bin: cannot open" in refusal(level)


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"extensionsRequired": ["EXT_mesh_polygons_of_tomorrow"]}, "EXT_mesh_polygons_of_tomorrow"),
        ({"asset": {"version": "3.0"}}, "glTF 3.0"),
        ({"nodes": [{"mesh": 1}]}, "meshes[1]"),
        ({"nodes": [{}, {"mesh": 0}]}, "no node of its default scene"),
        ({"nodes": [{"mesh": 0, "children": [0]}]}, "its own ancestor"),
        ({"nodes": [{"mesh": 0, "scale": [1, 2]}]}, '"scale" must be an array of 3'),
        ({"nodes": [{"mesh": 0, "skin": 0}], "skins": [{"joints": [0]}]}, "JOINTS_0"),
    ],
)
def test_a_gltf_file_is_refused_with_its_cause(tmp_path: Path, members: dict, cause: str) -> None:
    assert cause in refusal(Gltf(SHARD, **members).write(tmp_path / "a.gltf"))


def test_a_gltf_file_is_not_read_beyond_its_data(tmp_path: Path) -> None:
    file = Gltf(SHARD)
    for name, data in ("a.gltf", file.as_text()), ("a.glb", file.as_glb()):
        (tmp_path / name).write_bytes(data[:-9])
        assert "cut short" in refusal(tmp_path / name)
    file.primitive["indices"] = file.add_accessor([0, 1, 3], "u1")
    assert "vertex 3" in refusal(file.write(tmp_path / "a.glb"))
    file.json["accessors"][0]["count"] = 4
    assert "past the end" in refusal(file.write(tmp_path / "a.glb"))


@pytest.mark.parametrize("name", ["a.gltf", "a.glb"])
def test_gltf_1_is_read(tmp_path: Path, name: str) -> None:
    level, data = tmp_path / name, gltf_1(is_binary=name == "a.glb")
    level.write_bytes(data)
    assert voxels_of(level) == voxels_of(write_obj(tmp_path / "a.obj", SHARD + np.float32([7, 0, 0])))
    assert "leaves no triangles" in refusal(level, "--exclude", "part")
    level.write_bytes(data[:-5])
    assert "cut short" in refusal(level)


def test_a_face_may_fill_a_very_long_line(tmp_path: Path) -> None:
    angles = np.linspace(0, 2 * np.pi, 20_000, endpoint=False)
    face = " ".join(f"{i}/{i}/{i}" for i in range(1, len(angles) + 1))
    assert (
        triangles_in(write_obj(tmp_path / "a.obj", np.c_[np.cos(angles), np.sin(angles), 0 * angles], [face])) == 19_998
    )


def test_an_obj_file_that_ends_with_unused_vertices_gets_a_warning(tmp_path: Path) -> None:
    (tmp_path / "a.obj").write_text(rows("v ", SHARD) + "f 1 2 3\n" + rows("v ", SHARD))
    assert "may be cut short" in voxnav("bake", tmp_path / "a.obj", "--dry-run").stderr


def test_exclude_leaves_out_a_node_with_its_children_or_a_material(tmp_path: Path) -> None:
    nodes = [
        {"children": [1, 3]},
        {"name": "Sky", "mesh": 0, "children": [2]},
        {"mesh": 0},
        {"name": "hall", "mesh": 0},
    ]
    file = Gltf(SHARD, nodes=nodes, materials=[{"name": "glass.001"}])
    file.json["meshes"][0]["primitives"].append(file.primitive | {"material": 0})
    level = file.write(tmp_path / "a.glb")
    assert triangles_in(level) == 6
    assert triangles_in(level, "--exclude", "sky") == 2
    assert triangles_in(level, "--exclude", "glass*") == 3
    assert triangles_in(level, "--exclude", "glass*", "--exclude", "hall") == 2
    assert "matches no node or material. The file names 'Sky' 'hall' 'glass.001'" in refusal(level, "--exclude", "sly")


def test_a_name_may_look_like_a_name_and_a_comment(tmp_path: Path) -> None:
    level = tmp_path / "a.obj"
    parts = [f"usemtl {name}\nf 1 2 3\n" for name in ("Material #25 ", "Material #26", "glass # see-through")]
    level.write_text(rows("v ", SHARD) + "".join(parts))
    assert triangles_in(level, "--exclude", "Material #25") == 2
    assert triangles_in(level, "--exclude", "glass") == 2


def test_an_excluded_skybox_changes_the_bounds_and_the_baked_file(tmp_path: Path) -> None:
    level = tmp_path / "a.obj"
    level.write_text(rows("v ", [*SHARD, *SHARD * 9]) + "o room\nf 1 2 3\ng far sky\nf 4 5 6\n")
    flags = ["--voxel-size", 1, "-o", tmp_path / "a.vnav"]
    assert bake(level, *flags)[0]["size"][0] > 50
    facts, _ = bake(level, *flags, "--exclude", "sky")
    assert not facts["skipped"] and facts["size"][0] < 10
    assert "baked file" in voxnav("bake", tmp_path / "a.vnav", "--exclude", "sky", status=2).stderr
