"""Turning a grid of cubes into pixels, for an orthographic camera.

matplotlib's own 3D axes take minutes over a million faces. Here every exposed face stamps a small sprite instead. With
the axes flipped to grow toward the camera, a cube can hide only those before it in the array, so the face seen at a
pixel is the one with the highest index.
"""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from .scene import Array

NOTHING = -1
MARGIN = 4  # pixels
STAMPS_AT_ONCE = 1 << 22


@dataclass(frozen=True)
class Sight:
    """What is seen of some cubes, for each pixel."""

    order: Array  # higher is nearer, and comparable between sights of one camera; NOTHING where no cube is
    axis: Array  # that the face lies across
    cell: tuple[Array, ...]  # indices in the flipped grid

    @property
    def is_hit(self) -> Array:
        return np.asarray(self.order != NOTHING)


class Camera:
    def __init__(self, shape: tuple[int, ...], up: int, turn: float, tilt: float, pixels: int) -> None:
        # At no turn, the camera looks along -z with y up, along +y with z up, and along +z with x up.
        vertical, east = np.eye(3)[up], np.eye(3)[1 if up == 0 else 0]
        south, turn, tilt = np.cross(east, vertical), math.radians(turn), math.radians(tilt)
        right = math.cos(turn) * east - math.sin(turn) * south
        self.toward = math.cos(tilt) * np.cross(right, vertical) + math.sin(tilt) * vertical
        self.shape = shape
        self.corners = np.array(list(product(*((0, length) for length in shape))))
        plane = np.array([right, np.cross(right, self.toward)]).T  # to the right, and down
        self._steps = plane * pixels / np.ptp(self.corners @ plane, axis=0).max()
        self._offset = MARGIN - (self.corners @ self._steps).min(axis=0)
        self.width, self.height = (int(side) + MARGIN + 1 for side in self.project(self.corners).max(axis=0))
        self.flipped = tuple(int(axis) for axis in np.flatnonzero(self.toward < 0))

    def project(self, points: Array) -> Array:
        """From cells to pixel columns and rows."""
        return np.asarray(points @ self._steps + self._offset)

    def flip(self, points: Array) -> Array:
        """Between the grid and the flipped grid, either way."""
        return np.where(self.toward < 0, np.array(self.shape) - points, points)

    def depth(self, sight: Sight) -> Array:
        """In cells, growing toward the camera."""
        return np.asarray(sum(index * share for index, share in zip(sight.cell, abs(self.toward), strict=True)))

    def _sprite(self, axis: int) -> Array:
        """A face's pixels, as offsets from its centre's. It is a little too large, so that rounding leaves no gap."""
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

    def _stamp(self, cubes: Array, axis: int) -> Array:
        exposed = cubes.copy()
        np.moveaxis(exposed, axis, 0)[:-1] &= ~np.moveaxis(cubes, axis, 0)[1:]
        faces, sprite = np.flatnonzero(exposed), self._sprite(axis)
        order = np.full(self.width * self.height, NOTHING, np.int32)
        for batch in np.array_split(faces, len(faces) * (len(sprite) + 8) // STAMPS_AT_ONCE + 1):
            centres = np.stack(np.unravel_index(batch, self.shape), axis=-1) + (1 + np.eye(3)[axis]) / 2
            column, row = np.rint(self.project(self.flip(centres))).astype(int).T
            # Of several values for one pixel, NumPy keeps the last.
            order[(row * self.width + column)[:, None] + sprite] = 3 * batch[:, None] + axis
        return order.reshape(self.height, self.width)

    def look(self, cubes: Array) -> Sight:
        flipped = np.ascontiguousarray(np.flip(cubes, self.flipped))
        order = np.maximum.reduce([self._stamp(flipped, axis) for axis in range(3)])
        index, axis = np.divmod(np.maximum(order, 0), 3)
        return Sight(order, axis, tuple(map(np.asarray, np.unravel_index(index, self.shape))))
