"""Draws the 3D panels: a cutaway view of the level's solid and passable voxels."""

from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.transforms import Affine2D, ScaledTranslation

from ..plot_style import MUTED_COLOUR
from .outline import section
from .rasteriser import Camera, FaceBuffer
from .scene import Array, Scene
from .style import VOXELS, cost_colours, draw_arrows, end_style, line_style

PIXELS = 1100
SOLID_IN_LIGHT, CUT_AWAY = "#dedad4", "#9a9a9a"


def _blur(values: Array, reach: int) -> Array:
    for axis in 0, 1:
        sums = np.cumsum(np.pad(values, [(reach + 1, reach) if a == axis else (0, 0) for a in (0, 1)]), axis)
        length = values.shape[axis]
        values = sums.take(np.arange(length) + 2 * reach + 1, axis) - sums.take(np.arange(length), axis)
    return values


class Cutaway:
    def __init__(self, scene: Scene) -> None:
        self.scene, settings = scene, scene.settings
        shape = scene.volumes["solid"].shape
        vertical = np.eye(3)[settings["up"]] * (-1 if settings["upside_down"] else 1)
        stretch = scene.sides / scene.voxel_size
        self.camera = Camera(shape, vertical, settings["turn"], settings["tilt"], PIXELS, stretch)
        self.cut_axes = [axis for axis in range(3) if "xyz"[axis] in settings["cut"]]
        self.cut_cell = self.camera.flip(scene.at // scene.volume_step + 0.5).astype(int)
        self.removed = np.zeros(shape, bool)
        beyond = tuple(slice(self.cut_cell[axis] + 1 if axis in self.cut_axes else 0, None) for axis in range(3))
        np.flip(self.removed, self.camera.flipped)[beyond] = bool(self.cut_axes)
        solid = scene.volumes["solid"]
        self.solid, self.removed_solid = self.camera.look(solid & ~self.removed), self.camera.look(solid & self.removed)
        self.backdrop = self._paint_solid()

    def _light(self, faces: FaceBuffer) -> Array:
        """Each pixel's brightness: a fixed shade for each face direction, times screen-space ambient occlusion."""
        by_axis = np.roll([1.0, 0.84, 0.68], self.scene.settings["up"])[faces.axis]
        depth, reach = self.camera.depth(faces) * faces.is_hit, PIXELS // 90
        around = _blur(depth, reach) / np.maximum(_blur(faces.is_hit, reach), 1)
        shadow = np.clip((around - depth) * 14 / max(self.camera.shape), 0, 0.4)
        return np.asarray(by_axis * (1 - shadow))

    def _is_on_plane(self, faces: FaceBuffer, planes: Array, axes: list[int]) -> Array:
        on_each = [(faces.axis == axis) & (faces.cell[axis] == planes[axis]) for axis in axes]
        return np.asarray(np.any([np.zeros_like(faces.is_hit), *on_each], axis=0))

    def _is_section(self, faces: FaceBuffer) -> Array:
        is_beyond = np.all([faces.cell[axis] >= self.cut_cell[axis] for axis in self.cut_axes], axis=0)
        return np.asarray(self._is_on_plane(faces, self.cut_cell, self.cut_axes) & is_beyond)

    def _paint(
        self, image: Array, faces: FaceBuffer, colour: str | Array, opacity: float, opacity_if_hidden: float = 0
    ) -> None:
        share = (np.where(faces.order >= self.solid.order, opacity, opacity_if_hidden) * faces.is_hit)[..., None]
        rgb = to_rgb(colour) if isinstance(colour, str) else colour
        image += share * (self._light(faces)[..., None] * rgb - image)

    def _paint_solid(self) -> Array:
        image = np.ones((self.camera.height, self.camera.width, 3), np.float32)
        self._paint(image, self.removed_solid, CUT_AWAY, 0.13)
        self._paint(image, self.solid, SOLID_IN_LIGHT, 1.0)
        image[self.solid.is_hit & self._is_section(self.solid)] = to_rgb(VOXELS["solid"].colour)
        return image

    def _paint_costs(self, image: Array, name: str) -> None:
        """Paints a range or a flow field. It is cut away like the solids, or its outer voxels would hide the rest."""
        costs = self.scene.volumes[name]
        faces = self.camera.look(np.isfinite(costs) & ~self.removed)
        seen = np.where(faces.is_hit, np.flip(costs, self.camera.flipped)[faces.cell], 0)
        self._paint(image, faces, cost_colours(self.scene, name).to_rgba(seen)[..., :3], 1.0, 0.3)

    def _paint_layer(self, image: Array, name: str) -> None:
        """Paints a layer, which shows faintly through solids.

        Only the passable layer is cut away, because it would otherwise fill the opening.
        """
        cubes, opacities = self.scene.volumes[name], (0.6, 0.25)
        if name == "passable":
            # Ground lies on a solid, so in a downsampled level it often shares a cell with one.
            cubes = cubes.copy() if self.scene.settings["height"] else cubes & ~self.scene.volumes["solid"]
            # A mostly open level would show only the faces of its bounding box, so it is drawn translucent.
            opacities = (0.25, 0.0) if cubes.mean() > 0.5 else (0.8, 0.4)
            cubes &= ~self.removed
        self._paint(image, self.camera.look(cubes), VOXELS[name].colour, *opacities)

    def _in_cells(self, points: Array) -> Array:
        return np.asarray((points - self.scene.origin) / (self.scene.sides * self.scene.volume_step))

    def is_hidden(self, cells: Array) -> Array:
        """For each point, whether a solid voxel lies between it and the camera."""
        pixels = np.rint(np.nan_to_num(self.camera.project(cells))).astype(int)
        column, row = np.clip(pixels, 0, [self.camera.width - 1, self.camera.height - 1]).T
        solid_depth = np.where(self.solid.is_hit, self.camera.depth(self.solid), -np.inf)[row, column]
        return np.asarray(solid_depth > self.camera.flip(cells) @ self.camera.nearness + 1)

    def _draw_line(self, axes: Axes, name: str, points: Array) -> None:
        draw_arrows(axes, name, self.camera.project(self._in_cells(points)))
        cells = self._in_cells(self.scene.subdivide(points))
        pixels = self.camera.project(cells)
        is_hidden = self.is_hidden(cells)
        axes.plot(*pixels.T, **line_style(name, is_hidden=True))
        axes.plot(*np.where(is_hidden[:, None], np.nan, pixels).T, **line_style(name, is_hidden=False))

    def _draw_frame(self, axes: Axes) -> None:
        """Draws the far edges of the level's bounding box, and an arrow along each axis."""
        corners = self.camera.corners
        nearest = self.camera.flip(np.array(self.camera.shape))
        for a, b in combinations(corners, 2):
            if np.count_nonzero(a - b) == 1 and not any((nearest == end).all() for end in (a, b)):
                axes.plot(*self.camera.project(np.array([a, b])).T, color="#c8c8c8", linewidth=0.6, zorder=-1)
        # Points from near the corner. matplotlib 3.5 fails on "offset points" in a subfigure.
        points = Affine2D().scale(1 / 72) + axes.figure.dpi_scale_trans + ScaledTranslation(0.05, 0.08, axes.transAxes)
        for letter, (right, down) in zip(
            "xyz", self.camera.project(np.diag(1 / self.camera.stretch)) - self.camera.project(corners[0]), strict=True
        ):
            way = np.array([right, -down]) * 26 * max(self.camera.shape) / PIXELS
            way *= 24 / max(np.hypot(*way), 12)
            arrow = {"arrowstyle": "<-", "color": MUTED_COLOUR, "linewidth": 0.7, "shrinkA": 0, "shrinkB": 0}
            place = {"xycoords": points, "textcoords": points, "ha": "center", "va": "center"}
            axes.annotate(letter, (0, 0), way, color=MUTED_COLOUR, arrowprops=arrow, fontsize=8, **place)

    def draw(self, axes: Axes, layers: list[str]) -> None:
        image = self.backdrop.copy()
        for name in layers:
            if name == self.scene.cost_layer:
                self._paint_costs(image, name)
            else:
                self._paint_layer(image, name)
        is_drawn = (image < 1).any(axis=-1, keepdims=True)
        axes.imshow(np.rint(255 * np.concatenate([image, is_drawn], axis=-1)).astype(np.uint8))
        self._draw_frame(axes)
        sections = [line for axis in self.cut_axes or range(3) for line in section(self.scene, axis)]
        for name, points in sections + self.scene.lines:
            self._draw_line(axes, name, points)
        for name, point in self.scene.ends().items():
            axes.plot(*self.camera.project(self._in_cells(point)).T, **end_style(name))
        axes.set_axis_off()
