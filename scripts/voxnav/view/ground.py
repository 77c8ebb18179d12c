"""Draws a walker's ground from above, coloured by height. Where floors overlap, it draws two maps."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, ListedColormap, Normalize
from matplotlib.figure import SubFigure

from .scene import Array, Scene
from .slices import frame_plane, top_plane
from .style import (
    DROP,
    HEIGHTS,
    HEIGHTS_UNDER_COSTS,
    NO_GROUND,
    VOXELS,
    cost_colours,
    draw_arrows,
    end_style,
    line_style,
)

OUTLINED = ("expanded", "region")
NO_NODE = -1


class GroundMaps:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.plane = scene, top_plane(scene)
        self.up, self.shown = self.plane.across, [self.plane.right, self.plane.upward]
        self.sign = -1 if scene.settings["upside_down"] else 1
        self.voxels = scene.nodes["voxel"].T.astype(int)
        # A node is the free voxel in which the walker stands, so the floor is half a voxel below its centre.
        self.heights = self.sign * scene.world(self.voxels + 0.5)[:, self.up] - scene.sides[self.up] / 2
        self.maps = self._choose_maps()

    def _cells_of(self, voxels: Array) -> tuple[Array, ...]:
        return tuple((voxels[:, self.shown[::-1]] // self.scene.slice_step).T)

    def _last_in_each_cell(self, nodes: Array) -> Array:
        chosen = np.full(-(-self.scene.size[self.shown[::-1]] // self.scene.slice_step), NO_NODE)
        chosen[self._cells_of(self.voxels[nodes])] = nodes
        return chosen

    def _choose_maps(self) -> dict[str, Array]:
        """Each map's title, and the node that it shows in each cell."""
        scene, nodes = self.scene, np.flatnonzero(self.scene.nodes["passable"])
        rising = nodes[np.argsort(self.heights[nodes], kind="stable")]
        if scene.settings["has_at"]:
            ceiling = scene.world(scene.at + 0.5)[self.up]
            below = rising[self.heights[rising] <= self.sign * ceiling]
            return {f"Highest ground under {'xyz'[self.up]} = {ceiling:.6g}": self._last_in_each_cell(below)}
        highest, lowest = self._last_in_each_cell(rising), self._last_in_each_cell(rising[::-1])
        if not (self.heights[highest] - self.heights[lowest] > scene.settings["height"]).any():
            return {"Ground": highest}
        return {"Highest ground in each column": highest, "Lowest ground in each column": lowest}

    def _colours(self) -> ScalarMappable:
        """The scale is of world coordinates, so it runs backward if up is a negative axis."""
        levels = self.sign * np.concatenate([self.heights[nodes[nodes != NO_NODE]] for nodes in self.maps.values()])
        low, high = (levels.min(), levels.max()) if len(levels) else (0, 0)
        margin = self.scene.sides[self.up] / 2
        shades = HEIGHTS_UNDER_COSTS if self.scene.cost_layer else HEIGHTS
        colours = LinearSegmentedColormap.from_list("heights", shades[:: self.sign])
        return ScalarMappable(Normalize(low - margin, high + margin), colours)

    def _is_on_map(self, points: Array, nodes: Array) -> Array:
        """Whether each point is on the floor that the map shows there, or at least not on another one."""
        scene = self.scene
        voxels = np.clip(np.nan_to_num((points - scene.origin) / scene.sides).astype(int), 0, scene.size - 1)
        seen = nodes[self._cells_of(voxels)]
        gap = abs(self.sign * points[:, self.up] - self.heights[seen])
        return np.asarray((seen == NO_NODE) | (gap < scene.settings["height"]))

    def _paint(self, axes: Axes, nodes: Array, colours: ScalarMappable) -> None:
        scene = self.scene
        solid = scene.volumes["solid"].transpose(self.up, *self.shown[::-1]).any(axis=0)
        shades = ListedColormap(["w", NO_GROUND.colour])
        frame_plane(axes, scene, self.plane, shades(solid.astype(int)), scene.volume_step)
        image = colours.to_rgba(self.sign * self.heights[nodes])
        if scene.cost_layer:
            costs = scene.nodes[scene.cost_layer][nodes]
            is_in = np.isfinite(costs)
            image[is_in] = cost_colours(scene, scene.cost_layer).to_rgba(costs[is_in])
        image[nodes == NO_NODE] = 0
        frame_plane(axes, scene, self.plane, image, scene.slice_step)

    def _outline(self, axes: Axes, name: str, nodes: Array) -> None:
        """A layer is outlined rather than filled, so that the heights show."""
        cells = np.pad(self.scene.nodes[name][nodes] & (nodes != NO_NODE), 1)
        if not cells.any():
            return
        places = [
            self.scene.origin[axis] + (np.arange(count) - 0.5) * self.scene.sides[axis] * self.scene.slice_step
            for axis, count in zip(self.shown, cells.shape[::-1], strict=True)
        ]
        axes.contour(*places, cells, [0.5], colors=VOXELS[name].colour, linewidths=1.2)

    def _draw_drops(self, axes: Axes, nodes: Array) -> None:
        drops = self.scene.drops
        drops = drops[self._is_on_map(drops[:, 0], nodes)][..., self.shown]
        axes.add_collection(LineCollection(list(drops), colors=DROP.colour, linewidths=0.6))
        axes.plot(*drops[:, 1].T, ".", color=DROP.colour, markersize=1.6)

    def _draw_lines(self, axes: Axes, nodes: Array) -> None:
        for name, corners in self.scene.lines:
            draw_arrows(axes, name, corners[:, self.shown])
            points = self.scene.subdivide(corners)
            # An outline runs between columns, so it belongs to those on both sides.
            nudges = [0] if name != "outline" else [*np.diag(self.scene.sides) / 4, *-np.diag(self.scene.sides) / 4]
            is_on_map = np.any([self._is_on_map(points + nudge, nodes) for nudge in nudges], axis=0)
            visible = np.where(is_on_map[:, None], points, np.nan)
            axes.plot(*points[:, self.shown].T, **line_style(name, is_hidden=True))
            axes.plot(*visible[:, self.shown].T, **line_style(name, is_hidden=False))
        for name, point in self.scene.ends().items():
            axes.plot(*point[..., self.shown].T, **end_style(name), clip_on=False)

    def aspect(self) -> float:
        """The height of the row of maps, as a share of its width."""
        return float(self.scene.size[self.plane.upward] / self.scene.size[self.plane.right] / len(self.maps))

    def draw(self, part: SubFigure) -> None:
        row, colours = part.subplots(1, len(self.maps), squeeze=False)[0], self._colours()
        for axes, (title, nodes) in zip(row, self.maps.items(), strict=True):
            self._paint(axes, nodes, colours)
            for name in OUTLINED:
                if name in self.scene.nodes:
                    self._outline(axes, name, nodes)
            self._draw_drops(axes, nodes)
            self._draw_lines(axes, nodes)
            axes.set_title(title)
        bar = part.colorbar(colours, ax=list(row), shrink=0.7, aspect=30, pad=0.015)
        bar.set_label(f"height of the ground ({'xyz'[self.up]})", fontsize=9)
        bar.ax.tick_params(labelsize=8)
        if self.sign < 0:
            bar.ax.invert_yaxis()
