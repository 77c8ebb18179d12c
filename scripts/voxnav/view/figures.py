"""The figures of `voxnav simulate`: a dart for a flier, a bug for a crawler, and an upright pawn for a walker.

Shapes are in the agent's own (side, up, forward) coordinates.
"""

from typing import Any

import numpy as np
from PIL import ImageDraw

from .rasteriser import Camera
from .scene import Array

Colour = tuple[int, int, int]

OUTLINE, WHITE, HEAD = (40, 40, 40), (255, 255, 255), (250, 226, 196)
# In pixels. A figure that would be smaller is enlarged.
SMALLEST_REACH, SHORTEST_WALKER, THINNEST_WALKER = 15, 18, 2.5
SAMPLE_HEIGHT = 34  # of a walker in the legend

# Two wings and a fin.
DART = np.array([[[0, 0, 1], [0, 0, -0.5], corner] for corner in ([0.8, 0, -0.8], [-0.8, 0, -0.8], [0, 0.7, -0.8])])
# Each leg is a hip, a knee and a foot.
LEGS = np.array(
    [
        [[0, 0, 0], [0.5 * side, 0.25, 0.55 * ahead], [side * (1 - 0.3 * abs(ahead)), -0.2, ahead]]
        for side in (-1, 1)
        for ahead in (-0.9, -0.3, 0.3, 0.9)
    ]
)
SIDES = 12  # of a walker's body
RING = np.array([[np.sin(angle), 0, np.cos(angle)] for angle in np.linspace(0, 2 * np.pi, SIDES + 1)])
SHOULDERS = 0.76  # as a share of the height


def _flat(pixels: Array) -> list[float]:
    return list(pixels.ravel())


def _shaded(colour: Colour, light: float, opacity: int) -> tuple[int, ...]:
    return (*(int(light * part) for part in colour), opacity)


def _draw_ball(pen: ImageDraw.ImageDraw, centre: Array, radius: float, colour: Colour, opacity: int) -> None:
    pen.ellipse([*(centre - radius), *(centre + radius)], (*colour, opacity), (*OUTLINE, opacity))


class Figure:
    def __init__(self, agent: dict[str, Any], camera: Camera, cell_size: float) -> None:
        """`cell_size` is the longest side of the camera's cells, in world units."""
        steps = camera.project(np.diag(1 / camera.stretch)) - camera.project(np.zeros(3))
        pixels_per_cell = np.linalg.norm(steps[:, 0])
        self.kind, self.toward, self.plane = agent["kind"], camera.toward, steps / pixels_per_cell
        self.radius, self.height = (float(agent[key] * pixels_per_cell / cell_size) for key in ("radius", "height"))

    def _draw_dart(
        self, pen: ImageDraw.ImageDraw, pixel: Array, axes: Array, colour: Colour, opacity: int, reach: float
    ) -> None:
        """Faces darken as they turn from the camera."""
        faces = reach * DART @ axes
        for index in np.argsort(faces.sum(axis=1) @ self.toward):
            is_fin = index == 2
            light = 0.6 + 0.4 * abs(axes[0 if is_fin else 1] @ self.toward)
            fill = _shaded(WHITE if is_fin else colour, light, opacity)
            pen.polygon(_flat(pixel + faces[index] @ self.plane), fill, (*OUTLINE, opacity))

    def _draw_bug(
        self, pen: ImageDraw.ImageDraw, pixel: Array, axes: Array, colour: Colour, opacity: int, reach: float
    ) -> None:
        for leg in pixel + reach * LEGS @ axes @ self.plane:
            pen.line(_flat(leg), _shaded(colour, 0.6, opacity), width=2)
        ahead = reach * axes[2] @ self.plane
        _draw_ball(pen, pixel + 0.3 * ahead, 0.22 * reach, colour, opacity)
        _draw_ball(pen, pixel - 0.2 * ahead, 0.38 * reach, colour, opacity)

    def _draw_pawn(
        self, pen: ImageDraw.ImageDraw, pixel: Array, axes: Array, colour: Colour, opacity: int, scale: float
    ) -> None:
        """`pixel` is at its feet. Its chest is white, to show which way it faces."""
        radius, height = max(scale * self.radius, THINNEST_WALKER), scale * self.height
        up = axes[1] @ self.plane
        feet = pixel + radius * RING @ axes @ self.plane
        shoulders = feet + SHOULDERS * height * up
        facing = (RING[:-1] + RING[1:]) / 2 @ axes @ self.toward
        for at in np.flatnonzero(facing > 0):
            face = np.array([feet[at], feet[at + 1], shoulders[at + 1], shoulders[at]])
            is_chest = at in (0, SIDES - 1)
            pen.polygon(_flat(face), _shaded(WHITE if is_chest else colour, 0.6 + 0.4 * facing[at], opacity))
        pen.polygon(_flat(shoulders), (*colour, opacity), (*OUTLINE, opacity))
        head = (1 - SHOULDERS) * height / 2
        _draw_ball(pen, pixel + (height - head) * up, min(head, 0.75 * radius), HEAD, opacity)

    def draw(self, pen: ImageDraw.ImageDraw, pixel: Array, axes: Array, colour: Colour, opacity: int) -> None:
        if self.kind == "walker":
            self._draw_pawn(pen, pixel, axes, colour, opacity, max(SHORTEST_WALKER / self.height, 1))
        else:
            draw = self._draw_bug if self.kind == "crawler" else self._draw_dart
            draw(pen, pixel, axes, colour, opacity, max(1.3 * self.radius, SMALLEST_REACH))

    def draw_sample(self, pen: ImageDraw.ImageDraw, middle: Array, axes: Array, colour: Colour) -> None:
        """Draws the figure at the size of a legend's row."""
        if self.kind == "walker":
            feet = middle - SAMPLE_HEIGHT / 2 * axes[1] @ self.plane
            self._draw_pawn(pen, feet, axes, colour, 255, SAMPLE_HEIGHT / max(self.height, 2 * self.radius))
        else:
            draw = self._draw_bug if self.kind == "crawler" else self._draw_dart
            draw(pen, middle, axes, colour, 255, SMALLEST_REACH)
