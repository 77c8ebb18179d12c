"""Reads the scene that the C command writes: a level downsampled to image resolution, indexed [x, y, z]."""

import json
import math
from dataclasses import dataclass, field
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
WHOLE_VOLUME = -1


class Arrows(NamedTuple):
    """A sample of a flow field's steps on one slice. Points and steps are in world units, one to a row."""

    points: Array
    steps: Array
    spacing: int  # in voxels


@dataclass
class Scene:
    settings: dict[str, Any]
    size: Array
    origin: Array
    voxel_size: float
    sides: Array  # a voxel's length along each axis; a walker's may be shorter than `voxel_size` along its up axis
    at: Array  # the voxel that every slice passes through
    volume_step: int  # the downsampling factor of the volumes: voxels along one side of a cell
    slice_step: int
    volumes: dict[str, Array] = field(default_factory=dict)
    slices: dict[str, dict[int, Array]] = field(default_factory=dict)  # by layer name, then by normal axis
    lines: list[tuple[str, Array]] = field(default_factory=list)  # named polylines in world units; NaN is a gap
    mesh: Array | None = None  # the triangles of a range's outline, in world units
    arrows: dict[int, Arrows] = field(default_factory=dict)  # by normal axis
    nodes: dict[str, Array] = field(default_factory=dict)  # by layer name: a value for each node of a walker's ground
    drops: Array = field(default_factory=lambda: np.zeros((0, 2, 3)))  # the top and the foot of each, in world units

    @property
    def route(self) -> dict[str, Any] | None:
        route: dict[str, Any] | None = self.settings["route"]
        return route

    @property
    def cost_layer(self) -> str | None:
        """The name of the layer that is coloured by cost."""
        return next((name for name in ("range", "flow") if name in self.volumes), None)

    def world(self, voxels: Array) -> Array:
        return np.asarray(self.origin + self.sides * voxels)

    def subdivide(self, points: Array) -> Array:
        """Subdivides a polyline to about one point per voxel, so that each part can be tested for visibility."""
        lengths = np.nan_to_num(abs(np.diff(points, axis=0)).max(axis=1) / self.voxel_size)
        counts = np.maximum(np.rint(lengths).astype(int), 1)
        index = np.repeat(np.arange(len(counts)), counts)
        share = ((np.arange(len(index)) - (np.cumsum(counts) - counts)[index]) / counts[index])[:, None]
        between = points[index] + share * np.nan_to_num(points[index + 1] - points[index])
        return np.concatenate([between, points[-1:]])

    def ends(self) -> dict[str, Array]:
        """The centres of the start and goal voxels that are inside the level. A flow field's goals are rows."""
        flow = self.settings["flow"]
        given = {"start": flow["start"], "goal": flow["goals"]} if flow else self.route or {}
        ends = {}
        for name in filter(given.get, ("start", "goal")):
            at = np.floor((given[name] - self.origin) / self.sides)
            is_inside = np.all((at >= 0) & (at < self.size), axis=-1)
            if is_inside.any():
                ends[name] = self.world((at[is_inside] if at.ndim > 1 else at) + 0.5)
        return ends


def read_scene(file: BinaryIO) -> Scene:
    head = json.loads(file.readline())
    scene = Scene(**head | {key: np.array(head[key]) for key in ("size", "origin", "sides", "at")})
    for record in map(json.loads, iter(file.readline, b"")):
        name, shape, kind = record["name"], record["shape"], np.dtype(record["type"])
        values = np.frombuffer(file.read(math.prod(shape) * kind.itemsize), kind).reshape(shape, order="F")
        if "by_node" in record:
            scene.nodes[name] = values
        elif name == "drop":
            scene.drops = values.T.reshape(-1, 3, 3)[:, :2]
        elif name == "mesh":
            scene.mesh = values.T
        elif "across" not in record:
            scene.lines.append((name, values.T))
        elif "spacing" in record:
            scene.arrows[record["across"]] = Arrows(values[:, 0].T, values[:, 1].T, record["spacing"])
        elif record["across"] == WHOLE_VOLUME:
            scene.volumes[name] = values
        else:
            scene.slices.setdefault(name, {})[record["across"]] = values
    return scene
