"""Draws the 2D slices: a row for each plane, with a column for the voxels and one for each distance field."""

from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import PowerNorm, to_rgb

from ..plot_style import TEXT_COLOUR
from .outline import section
from .scene import Array, Scene
from .style import EMPTY, FIELDS, VOXELS, cost_colours, draw_arrows, end_style, line_style

SOLID_IN_FIELD = "#d9d6d2"


class Plane(NamedTuple):
    across: int
    right: int
    upward: int
    is_inverted: bool  # whether the vertical axis increases down the page


def _plane_across(scene: Scene, across: int, is_flat: bool) -> Plane:
    up, is_upside_down = scene.settings["up"], scene.settings["upside_down"]
    right, upward = sorted((axis for axis in range(3) if axis != across), key=lambda axis: axis == up)
    return Plane(across, right, upward, is_inverted=(across == up and (up == 1 or is_flat)) != is_upside_down)


def top_plane(scene: Scene) -> Plane:
    return _plane_across(scene, scene.settings["up"], is_flat=False)


def planes_of(scene: Scene) -> list[Plane]:
    """The top view, then the two side views. A 2D level has one plane, with its first row at the top."""
    up, flat = scene.settings["up"], [int(axis) for axis in np.flatnonzero(scene.size == 1)[-1:]]
    axes = flat or [up, *(axis for axis in (2, 1, 0) if axis != up)]
    return [_plane_across(scene, across, bool(flat)) for across in axes]


def _cells(scene: Scene, name: str, plane: Plane) -> Array:
    return np.asarray(scene.slices[name][plane.across].transpose(plane.across, plane.upward, plane.right)[0])


def frame_plane(axes: Axes, scene: Scene, plane: Plane, image: Array, step: int) -> None:
    """Shows an image whose cells are `step` voxels wide, on axes in world units."""
    low, high = scene.origin, scene.world(scene.size)
    covered = scene.world(-(-scene.size // step) * step)
    extent = low[plane.right], covered[plane.right], low[plane.upward], covered[plane.upward]
    axes.imshow(image, origin="lower", extent=extent, interpolation="nearest" if max(image.shape) < 200 else "hanning")
    axes.set_xlim(low[plane.right], high[plane.right])
    axes.set_ylim(*sorted((low[plane.upward], high[plane.upward]), reverse=plane.is_inverted))
    axes.set_xlabel("xyz"[plane.right], labelpad=0)
    axes.set_ylabel("xyz"[plane.upward], rotation=0, va="center", labelpad=6)
    axes.tick_params(labelsize=8)


def _draw_steps(axes: Axes, scene: Scene, plane: Plane) -> None:
    """Draws a flow field's steps, projected onto the slice. One that leaves the slice at a right angle is a dot."""
    points, steps, spacing = scene.arrows[plane.across]
    shown = [plane.right, plane.upward]
    steps = steps / np.linalg.norm(steps, axis=1, keepdims=True) * 0.85 * spacing * scene.voxel_size
    scale = {"angles": "xy", "scale_units": "xy", "scale": 1, "pivot": "middle", "units": "inches", "width": 0.014}
    look = {"color": "w", "edgecolor": TEXT_COLOUR, "linewidth": 0.3, "headwidth": 4}
    axes.quiver(*points[:, shown].T, *steps[:, shown].T, **scale, **look)


def draw_voxels(axes: Axes, scene: Scene, plane: Plane) -> None:
    """Draws one slice. Paths and links are projected onto it, and are dashed where they leave the plane."""
    image = np.full((*_cells(scene, "solid", plane).shape, 3), to_rgb(EMPTY.colour))
    for name, look in VOXELS.items():
        if name in scene.slices:
            image[_cells(scene, name, plane)] = to_rgb(look.colour)
    if scene.cost_layer:
        costs = _cells(scene, scene.cost_layer, plane)
        is_in = np.isfinite(costs)
        colours = cost_colours(scene, scene.cost_layer).to_rgba(np.where(is_in, costs, 0))[..., :3]
        if "region" in scene.slices:
            colours = np.where(_cells(scene, "region", plane)[..., None], (colours + image) / 2, colours)
        image[is_in] = colours[is_in]
    frame_plane(axes, scene, plane, image, scene.slice_step)
    if scene.arrows:
        _draw_steps(axes, scene, plane)
    depth, shown = scene.world(scene.at + 0.5)[plane.across], [plane.right, plane.upward]
    for name, corners in section(scene, plane.across) + scene.lines:
        draw_arrows(axes, name, corners[:, shown])
        points = scene.subdivide(corners)
        is_off = abs(points[:, [plane.across]] - depth) > scene.sides[plane.across] / 2
        axes.plot(*points[:, shown].T, **line_style(name, is_hidden=True))
        axes.plot(*np.where(is_off, np.nan, points[:, shown]).T, **line_style(name, is_hidden=False))
    for name, point in scene.ends().items():
        axes.plot(*point[..., shown].T, **end_style(name), clip_on=False)


def field_colours(scene: Scene, name: str) -> ScalarMappable:
    values = np.concatenate([_cells(scene, name, plane).ravel() for plane in planes_of(scene)])
    largest = values[np.isfinite(values)].max(initial=scene.voxel_size)
    # A square-root scale shows more detail near the walls.
    return ScalarMappable(PowerNorm(0.5, 0, largest), colormaps[FIELDS[name].colour])


def draw_field(axes: Axes, scene: Scene, plane: Plane, name: str, colours: ScalarMappable) -> None:
    image = colours.to_rgba(np.minimum(_cells(scene, name, plane), colours.norm.vmax))[..., :3]
    image[_cells(scene, "solid", plane)] = to_rgb(SOLID_IN_FIELD)
    frame_plane(axes, scene, plane, image, scene.slice_step)
