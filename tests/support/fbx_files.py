"""Writing small FBX files. Each of FBX_FEATURES gives a file, and the plain triangles that it means."""

import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from mesh_files import SHARD

# A record is a name and its values, and then a list of its children if it has any.
Record = tuple[Any, ...]
FIRST_ID = 2**60  # neighbouring ids round to the same double


def split(record: Record) -> tuple[str, Record, list[Record]]:
    has_children = isinstance(record[-1], list)
    return record[0], record[1 : len(record) - has_children], record[-1] if has_children else []


def text_value(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"*{value.size} {{\n\ta: {','.join(map(str, value.ravel().tolist()))}\n}} "
    return '"' + "::".join(value.split("\0\1")[::-1]) + '"' if isinstance(value, str) else str(value)


def text_record(record: Record) -> str:
    name, values, children = split(record)
    inside = " {\n" + "".join(map(text_record, children)) + "}" if children else ""
    return f"{name}: {', '.join(map(text_value, values))}{inside}\n"


def binary_value(value: Any) -> bytes:
    if isinstance(value, np.ndarray):
        letter, data = (b"d", value.astype("<f8")) if value.dtype.kind == "f" else (b"i", value.astype("<i4"))
        is_deflated = value.size > 8
        packed = zlib.compress(data.tobytes()) if is_deflated else data.tobytes()
        return letter + struct.pack("<3I", value.size, is_deflated, len(packed)) + packed
    if isinstance(value, str):
        return b"S" + struct.pack("<I", len(value.encode())) + value.encode()
    return struct.pack("<cq", b"L", value) if isinstance(value, int) else struct.pack("<cd", b"D", value)


def binary_records(records: list[Record], start: int, head: struct.Struct) -> bytes:
    data = b""
    for name, values, children in map(split, records):
        packed = b"".join(map(binary_value, values))
        body, at = name.encode() + packed, start + len(data) + head.size
        body += binary_records(children, at + len(body), head) if children else b""
        data += head.pack(at + len(body), len(values), len(packed), len(name)) + body
    return data + bytes(head.size)


def properties(**values: Any) -> Record:
    """Lcl_Scaling stands for the property `Lcl Scaling`."""
    rows = [("P", name.replace("_", " "), "", "", "", *np.ravel(value).tolist()) for name, value in values.items()]
    return ("Properties70", rows)


class Fbx:
    def __init__(self, **template: Any) -> None:
        self.version = 7400
        self.template = template
        self.objects: list[Record] = []
        self.connections: list[Record] = []

    def connect(self, part: int, owner: int) -> None:
        self.connections.append(("C", "OO", part, owner))

    def add(self, kind: str, subclass: str, owner: int, *children: Record, name: str = "") -> int:
        number = FIRST_ID + len(self.objects)
        self.objects.append((kind, number, f"{name}\0\1{kind}", subclass, list(children)))
        self.connect(number, owner)
        return number

    def add_node(self, parent: int = 0, name: str = "", **values: Any) -> int:
        return self.add("Model", "Mesh", parent, properties(**values), name=name)

    def add_mesh(self, node: int, faces: ArrayLike, *children: Record) -> int:
        corners = np.array(faces, float)
        indices = np.arange(corners.size // 3).reshape(corners.shape[:2])
        indices[:, -1] = ~indices[:, -1]
        return self.add("Geometry", "Mesh", node, ("Vertices", corners), ("PolygonVertexIndex", indices), *children)

    def records(self) -> list[Record]:
        """The axes and the unit are not the default ones, and must change nothing."""
        return [
            ("FBXHeaderExtension", [("FBXVersion", self.version)]),
            ("GlobalSettings", [properties(UpAxis=2, FrontAxis=1, UnitScaleFactor=100.0)]),
            (
                "Definitions",
                [("ObjectType", "Model", [("PropertyTemplate", "FbxNode", [properties(**self.template)])])],
            ),
            ("Objects", self.objects),
            ("Connections", self.connections),
        ]

    def as_text(self) -> bytes:
        return ("; FBX project file {\n" + "".join(map(text_record, self.records()))).encode()

    def as_binary(self) -> bytes:
        header = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", self.version)
        head = struct.Struct("<3QB" if self.version >= 7500 else "<3IB")
        return header + binary_records(self.records(), len(header), head)

    def write(self, path: Path, is_binary: bool = False) -> Path:
        path.write_bytes(self.as_binary() if is_binary else self.as_text())
        return path


def turned(points: ArrayLike, degrees: list[int], axes: str = "xyz") -> np.ndarray:
    return Rotation.from_euler(axes, [degrees["xyz".index(axis)] for axis in axes], degrees=True).apply(points)


def pivots() -> tuple[Fbx, np.ndarray]:
    """Every step of a node's transform. The child has all but the geometric ones, and shows the same mesh."""
    file = Fbx()
    node = file.add_node(
        Lcl_Translation=[1, 2, 3],
        Lcl_Rotation=[10, 50, -70],
        Lcl_Scaling=[2, -1, 3],
        RotationOrder=4,
        RotationOffset=[4, 0, 1],
        RotationPivot=[0, 5, 2],
        PreRotation=[20, 30, 40],
        PostRotation=[-60, 15, 80],
        ScalingOffset=[-3, 1, 0],
        ScalingPivot=[1, 7, -2],
        GeometricTranslation=[0, 0, 6],
        GeometricRotation=[35, 0, 45],
        GeometricScaling=[1, 2, 1],
    )
    file.connect(file.add_mesh(node, [SHARD]), file.add_node(node))
    at = np.vstack([np.add(turned(SHARD * (1, 2, 1), [35, 0, 45]), (0, 0, 6)), SHARD])
    at = (at - (1, 7, -2)) * (2, -1, 3) + (1, 7, -2) + (-3, 1, 0) - (0, 5, 2)
    at = Rotation.from_euler("xyz", [-60, 15, 80], degrees=True).inv().apply(at)
    at = turned(turned(at, [10, 50, -70], "zxy"), [20, 30, 40])
    return file, at + np.sum([(0, 5, 2), (4, 0, 1), (1, 2, 3)], axis=0)


def inherited_scales() -> tuple[Fbx, np.ndarray]:
    """The parent's scale comes before the child's rotation, after it, or not at all. The template gives the first."""
    file = Fbx(InheritType=0, RotationActive=0, PreRotation=[45, 0, 0])
    parent = file.add_node(Lcl_Scaling=[3, 1, 1])
    for index, own in enumerate([{}, {"InheritType": 1}, {"InheritType": 2}]):
        node = file.add_node(parent, Lcl_Rotation=[0, 0, 90], Lcl_Translation=[1, 0, 5 * index], **own)
        file.add_mesh(node, [SHARD])
    shapes = [(SHARD * (3, 1, 1))[:, [1, 0, 2]], SHARD[:, [1, 0, 2]] * (3, 1, 1), SHARD[:, [1, 0, 2]]]
    return file, np.vstack([shape * (-1, 1, 1) + (3, 0, 5 * index) for index, shape in enumerate(shapes)])


def far_from_the_origin() -> tuple[Fbx, np.ndarray]:
    file, corners = Fbx(), np.add(SHARD, [1e8, 0, 0])
    file.add_mesh(file.add_node(), [corners])
    return file, corners


def deformed() -> tuple[Fbx, np.ndarray]:
    """A channel is half way between its two shapes. A bone moves two vertices, and the node moves the third."""
    file = Fbx()
    mesh = file.add_mesh(file.add_node(Lcl_Translation=[0, 2, 0]), [SHARD])
    weights = ("DeformPercent", 75.0), ("FullWeights", np.array([50.0, 100.0]))
    channel = file.add("Deformer", "BlendShapeChannel", file.add("Deformer", "BlendShape", mesh), *weights)
    for offset in [0.0, 0, 8], [4.0, 0, 0]:
        file.add("Geometry", "Shape", channel, ("Indexes", np.array([1])), ("Vertices", np.array(offset)))
    unbind = np.eye(4)
    unbind[3, 0] = -3
    pull = ("Indexes", np.array([0, 1])), ("Weights", np.array([1, 0.5])), ("Transform", unbind)
    cluster = file.add("Deformer", "Cluster", file.add("Deformer", "Skin", mesh), *pull)
    file.connect(file.add_node(Lcl_Translation=[0, 0, 7]), cluster)
    return file, SHARD + np.array([[-3, 0, 7], [-1, 0, 11], [0, 2, 0]])


def faults_that_are_not_geometry() -> tuple[Fbx, np.ndarray]:
    file = Fbx()
    node = file.add_node()
    texture = ("LayerElementUV", 0, [("UV", np.zeros(2)), ("UVIndex", np.array([0, 0, 9]))])
    file.add_mesh(node, [SHARD], texture, ("LayerElementMaterial", 0, [("Materials", "none")]))
    file.add("Material", "", node)
    file.add("NodeAttribute", "Light", file.add_node(Lcl_Rotation="up"))
    file.add("Geometry", "NurbsCurve", node, ("Points", np.ones(8)))
    return file, SHARD


FBX_FEATURES = [pivots, inherited_scales, far_from_the_origin, deformed, faults_that_are_not_geometry]
