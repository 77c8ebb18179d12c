"""Writing small mesh files. Each of GLTF_FEATURES gives a glTF file, and the plain triangles that it means."""

import base64
import json
import struct
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import ArrayLike

from baked import bake, lattice
from command import voxnav

# No corner is near a voxel's side, so a little rounding changes no voxel.
SHARD = np.array([[0.5, 0.5, 1.5], [6.5, 0.5, 1.5], [0.5, 3.25, 2.5]], "<f4")
COMPONENT_TYPES = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}


def voxels_of(level: Path, *flags: object) -> set[tuple[int, ...]]:
    return lattice(*bake(level, "--voxel-size", 1, *flags))


def triangles_in(level: Path, *flags: str) -> int:
    return json.loads(voxnav("bake", level, "--dry-run", "--json", *flags).stdout)["triangles"]


def rows(prefix: str, corners: ArrayLike) -> str:
    return "".join(f"{prefix}{x} {y} {z}\n" for x, y, z in np.array(corners).tolist())


def write_obj(path: Path, corners: ArrayLike, faces: Iterable[str] | None = None) -> Path:
    """With no faces, each three corners make a triangle."""
    faces = faces or [f"{i} {i + 1} {i + 2}" for i in range(1, len(corners), 3)]
    path.write_text(rows("v ", corners) + "".join(f"f {face}\n" for face in faces))
    return path


class Gltf:
    """A file of one mesh with one primitive, shown by the first node. Keywords replace its top-level members."""

    def __init__(self, positions: np.ndarray, **members: Any) -> None:
        self.data = b""
        self.primitive: dict[str, Any] = {"attributes": {"POSITION": 0}}
        self.json: dict[str, Any] = {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [self.primitive]}],
            "accessors": [],
            "bufferViews": [],
        } | members
        self.add_accessor(positions)

    def add_view(self, data: bytes) -> int:
        self.json["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)})
        self.data += data + bytes(-len(data) % 4)
        return len(self.json["bufferViews"]) - 1

    def add_accessor(self, values: ArrayLike, dtype: str | None = None, **members: Any) -> int:
        array = np.array(values, dtype)
        shape = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[array[0].size]
        accessor = {"componentType": COMPONENT_TYPES[array.dtype.name], "count": len(array), "type": shape}
        self.json["accessors"].append(accessor | {"bufferView": self.add_view(array.tobytes())} | members)
        return len(self.json["accessors"]) - 1

    def as_text(self, uri: str | None = None) -> bytes:
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps(self.json | {"buffers": [{"byteLength": len(self.data), "uri": uri}]}).encode()

    def as_glb(self) -> bytes:
        text = json.dumps(self.json | {"buffers": [{"byteLength": len(self.data)}]}).encode()
        text += b" " * (-len(text) % 4)
        chunks = (
            struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        )
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

    def write(self, path: Path, uri: str | None = None) -> Path:
        if uri:
            path.with_name(unquote(uri)).write_bytes(self.data)
        path.write_bytes(self.as_glb() if path.suffix == ".glb" else self.as_text(uri))
        return path


def quantised() -> tuple[Gltf, np.ndarray]:
    padded = np.pad(SHARD * -4, ((0, 0), (0, 1))).astype("<i2")
    file = Gltf(padded, nodes=[{"mesh": 0, "scale": [-32767 / 4] * 3}], extensionsRequired=["KHR_mesh_quantization"])
    file.json["accessors"][0] |= {"type": "VEC3", "normalized": True}
    file.json["bufferViews"][0]["byteStride"] = 8
    return file, SHARD


def instanced() -> tuple[Gltf, np.ndarray]:
    file = Gltf(SHARD, extensionsRequired=["EXT_mesh_gpu_instancing"])
    attributes = {
        "TRANSLATION": file.add_accessor([[0, 0, 0], [0, 0, 5]], "<f4"),
        "ROTATION": file.add_accessor([[0, 0, 0, 127], [0, 0, 90, 90]], "i1", normalized=True),
        "SCALE": file.add_accessor([[1, 1, 1], [3, 1, 1]], "<f4"),
    }
    instancing = {"EXT_mesh_gpu_instancing": {"attributes": attributes}}
    file.json["nodes"] = [{"mesh": 0, "translation": [20, 0, 0], "extensions": instancing}]
    turned = (SHARD * (3, 1, 1))[:, [1, 0, 2]] * (-1, 1, 1) + (0, 0, 5)
    return file, np.vstack([SHARD, turned]) + np.array([20, 0, 0])


def morphed() -> tuple[Gltf, np.ndarray]:
    """The first node takes the mesh's weights and the second has its own. One target is sparse, with no buffer view."""
    file = Gltf(SHARD, scenes=[{"nodes": [0, 1]}], nodes=[{"mesh": 0}, {"mesh": 0, "weights": [0, 1]}])
    indices = {"bufferView": file.add_view(b"\2"), "componentType": COMPONENT_TYPES["uint8"]}
    values = {"bufferView": file.add_view(struct.pack("<3f", 0, 4, 0))}
    targets = [file.add_accessor([[0, 0, 8]] * 3, "<f4")]
    targets.append(file.add_accessor(SHARD, sparse={"count": 1, "indices": indices, "values": values}))
    del file.json["accessors"][-1]["bufferView"]
    file.primitive["targets"] = [{"POSITION": target} for target in targets]
    file.json["meshes"][0]["weights"] = [0.5, 0]
    return file, np.vstack([SHARD + np.array([0, 0, 4]), SHARD + np.array([[0, 0, 0], [0, 0, 0], [0, 4, 0]])])


def skinned(has_bind_matrices: bool = True) -> tuple[Gltf, np.ndarray]:
    """The joints place the mesh, and its own node's transform does not count."""
    nodes = [{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"translation": [0, 8, 0], "children": [2]}]
    file = Gltf(SHARD, scenes=[{"nodes": [0, 1]}], nodes=[*nodes, {"translation": [0, 0, 4]}])
    file.primitive["attributes"] |= {
        "JOINTS_0": file.add_accessor([[0, 1, 0, 0]] * 3, "u1"),
        "WEIGHTS_0": file.add_accessor([[1, 0, 0, 0], [0, 1, 0, 0], [0.5, 0.5, 0, 0]], "<f4"),
    }
    file.json["skins"] = [{"joints": [1, 2]}]
    corners = SHARD + np.array([[0, 8, 0], [0, 8, 4], [0, 8, 2]])
    if not has_bind_matrices:
        return file, corners
    unbind = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -3, 0, 0, 1]
    file.json["skins"][0]["inverseBindMatrices"] = file.add_accessor([unbind] * 2, "<f4")
    return file, corners - (3, 0, 0)


def skinned_without_bind_matrices() -> tuple[Gltf, np.ndarray]:
    return skinned(has_bind_matrices=False)


def strips_fans_and_lines() -> tuple[Gltf, np.ndarray]:
    corners = np.vstack([SHARD, SHARD + np.float32([9, 1, 6]), SHARD + np.float32([0, 9, 0])])
    file = Gltf(corners)
    file.json["meshes"][0]["primitives"] = [
        file.primitive | {"mode": mode, "indices": file.add_accessor(indices, "<u2")}
        for mode, indices in [(5, [0, 1, 2, 2, 3, 3, 4, 5]), (6, [6, 7, 8, 2]), (1, [0, 5])]
    ]
    return file, corners[[0, 1, 2, 3, 4, 5, 6, 7, 8, 6, 8, 2]]


def shared_positions() -> tuple[Gltf, np.ndarray]:
    """A morph of one primitive must not move the next, which uses the same accessor."""
    file = Gltf(np.vstack([SHARD, SHARD + np.float32([9, 0, 0]), SHARD + np.float32([0, 9, 0])]))
    parts = [file.primitive | {"indices": file.add_accessor(range(3 * i, 3 * i + 3), "u1")} for i in range(3)]
    morphed_part = parts[0] | {"targets": [{"POSITION": file.add_accessor([[0, 0, 8]] * 9, "<f4")}]}
    file.json["meshes"] = [{"primitives": parts[:1]}, {"primitives": [morphed_part], "weights": [1]}]
    file.json["meshes"].append({"primitives": parts[1:]})
    file.json |= {"nodes": [{"mesh": i} for i in range(3)], "scenes": [{"nodes": [0, 1, 2]}]}
    return file, np.vstack([SHARD + np.array(by) for by in [(0, 0, 0), (0, 0, 8), (9, 0, 0), (0, 9, 0)]])


def faults_that_are_not_geometry() -> tuple[Gltf, np.ndarray]:
    file = Gltf(
        SHARD,
        scenes=[{"nodes": [0]}, {"nodes": [1]}],
        nodes=[{"mesh": 0, "camera": 7, "extensions": {"KHR_lights_punctual": {"light": 1}}}, {"mesh": 9}],
        extensions={"KHR_lights_punctual": {"lights": [{"name": "lamp", "type": "laser"}] * 2}},
        extensionsRequired=["KHR_lights_punctual", "KHR_materials_unlit", "KHR_texture_basisu", "EXT_texture_webp"],
        materials=[{"normalTexture": "none"}],
        images=[{"uri": "data:,"}],
    )
    file.primitive["material"] = 3
    file.primitive["attributes"]["TEXCOORD_1"] = 99
    return file, SHARD


def gltf_1(is_binary: bool) -> bytes:
    """SHARD, moved 7 along x, in a node with the id `part`. Its material's texture does not exist."""
    data = np.pad(SHARD, ((0, 0), (0, 1))).tobytes() + struct.pack("<3H", 0, 1, 2)
    buffer, uri = (
        ("binary_glTF", "data:,") if is_binary else ("buffer", "data:;base64," + base64.b64encode(data).decode())
    )
    in_view = {"bufferView": "view", "count": 3}
    primitive = {"attributes": {"POSITION": "corners"}, "indices": "indices", "material": "paint"}
    file = {
        "asset": {"version": "1.0"},
        "scene": "scene",
        "scenes": {"empty": {}, "scene": {"nodes": ["root"]}},
        "nodes": {"part": {"meshes": ["mesh"]}, "root": {"children": ["part"], "translation": [7, 0, 0]}},
        "meshes": {"mesh": {"primitives": [primitive]}},
        "materials": {"paint": {"values": {"diffuse": "missing"}}},
        "accessors": {
            "corners": in_view | {"byteOffset": 0, "byteStride": 16, "componentType": 5126, "type": "VEC3"},
            "indices": in_view | {"byteOffset": 48, "byteStride": 0, "componentType": 5123, "type": "SCALAR"},
        },
        "bufferViews": {"view": {"buffer": buffer, "byteOffset": 0, "byteLength": len(data)}},
        "buffers": {buffer: {"uri": uri, "byteLength": len(data)}},
    }
    text = json.dumps(file).encode()
    text += b" " * (-len(text) % 4)
    return struct.pack("<4s4I", b"glTF", 1, 20 + len(text + data), len(text), 0) + text + data if is_binary else text


GLTF_FEATURES = [
    quantised,
    instanced,
    morphed,
    skinned,
    skinned_without_bind_matrices,
    strips_fans_and_lines,
    shared_positions,
    faults_that_are_not_geometry,
]
