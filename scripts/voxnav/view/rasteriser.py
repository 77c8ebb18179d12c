"""Rasterises a grid of cubes for an orthographic camera.

matplotlib's own 3D axes take minutes to draw a million faces, so each exposed face is drawn as a small sprite instead.
The grid is flipped so that every axis grows toward the camera. A cube can then hide only cubes that come before it in
the array, so the face visible at a pixel is the one with the highest index.
"""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from .scene import Array

NOTHING = -1
MARGIN = 4  # pixels
PIXELS_PER_BATCH = 1 << 22


@dataclass(frozen=True)
class FaceBuffer:
    """The cube face that is visible at each pixel, as in a G-buffer."""

    order: Array  # a depth key, comparable between buffers of one camera: higher is nearer; NOTHING if empty
    axis: Array  # the axis of the face's normal
    cell: tuple[Array, ...]  # the cube's indices in the flipped grid

    @property
    def is_hit(self) -> Array:
        return np.asarray(self.order != NOTHING)


class Camera:
    def __init__(
        self, shape: tuple[int, ...], vertical: Array, turn: float, tilt: float, pixels: int, stretch: Array
    ) -> None:
        """`vertical` is a unit vector along an axis, and `stretch` a cell's sides as shares of its longest."""
        # With a turn of 0, the camera looks along -z if y is up, along +y if z is up, and along +z if x is up.
        east = np.eye(3)[1 if vertical[0] else 0]
        south, turn, tilt = np.cross(east, vertical), math.radians(turn), math.radians(tilt)
        right = math.cos(turn) * east - math.sin(turn) * south
        self.toward = math.cos(tilt) * np.cross(right, vertical) + math.sin(tilt) * vertical
        self.shape, self.stretch = shape, stretch
        self.nearness = abs(self.toward) * stretch  # how much nearer to the camera a step along each axis is
        self.corners = np.array(list(product(*((0, length) for length in shape))))
        plane = np.array([right, np.cross(right, self.toward)]).T * stretch[:, None]  # the image's right and down
        self._steps = plane * pixels / np.ptp(self.corners @ plane, axis=0).max()
        self._offset = MARGIN - (self.corners @ self._steps).min(axis=0)
        self.width, self.height = (int(side) + MARGIN + 1 for side in self.project(self.corners).max(axis=0))
        self.flipped = tuple(int(axis) for axis in np.flatnonzero(self.toward < 0))

    def project(self, points: Array) -> Array:
        """Converts grid coordinates to pixel columns and rows."""
        return np.asarray(points @ self._steps + self._offset)

    def flip(self, points: Array) -> Array:
        """Converts coordinates from the grid to the flipped grid, or back."""
        return np.where(self.toward < 0, np.array(self.shape) - points, points)

    def depth(self, faces: FaceBuffer) -> Array:
        """Each pixel's depth, in cells. It increases toward the camera."""
        return np.asarray(sum(index * share for index, share in zip(faces.cell, self.nearness, strict=True)))

    def _sprite(self, axis: int) -> Array:
        """A face's pixels, as offsets from its centre pixel. It is slightly oversized, so rounding leaves no gaps."""
        sides = np.delete(self._steps, axis, axis=0)
        area = abs(np.linalg.det(sides))
        if area < 1e-6:
            return np.zeros(0, int)
        reach = np.ceil(abs(sides).sum(axis=0) / 2 + 0.5).astype(int)
        columns, rows = np.meshgrid(*(np.arange(-most, most + 1) for most in reach))
        offsets = np.stack([columns, rows], axis=-1)
        inverse = np.linalg.inv(sides)
        is_in = (abs(offsets @ inverse) <= 0.5 + abs(inverse).sum(axis=0) / 2).all(axis=-1)
        return np.asarray((rows * self.width + columns)[is_in])

    def _rasterise_faces(self, cubes: Array, axis: int) -> Array:
        exposed = cubes.copy()
        np.moveaxis(exposed, axis, 0)[:-1] &= ~np.moveaxis(cubes, axis, 0)[1:]
        faces, sprite = np.flatnonzero(exposed), self._sprite(axis)
        order = np.full(self.width * self.height, NOTHING, np.int32)
        for batch in np.array_split(faces, len(faces) * (len(sprite) + 8) // PIXELS_PER_BATCH + 1):
            centres = np.stack(np.unravel_index(batch, self.shape), axis=-1) + (1 + np.eye(3)[axis]) / 2
            column, row = np.rint(self.project(self.flip(centres))).astype(int).T
            # When several faces write to one pixel, NumPy keeps the last, which is the nearest.
            order[(row * self.width + column)[:, None] + sprite] = 3 * batch[:, None] + axis
        return order.reshape(self.height, self.width)

    def look(self, cubes: Array) -> FaceBuffer:
        flipped = np.ascontiguousarray(np.flip(cubes, self.flipped))
        order = np.maximum.reduce([self._rasterise_faces(flipped, axis) for axis in range(3)])
        index, axis = np.divmod(np.maximum(order, 0), 3)
        return FaceBuffer(order, axis, tuple(map(np.asarray, np.unravel_index(index, self.shape))))
