"""Lays out the image of `voxnav view`: a heading, a legend, the 3D panels and the slices."""

import io
from typing import Any

import numpy as np
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ..plot_style import MUTED_COLOUR
from ..plotting import figure_settings, keep_text_literal
from . import slices
from .cutaway import Cutaway
from .ground import GroundMaps
from .scene import Scene
from .style import (
    COSTS,
    DROP,
    EMPTY,
    EMPTY_IN_OVERVIEW,
    FIELDS,
    LINES,
    NO_GROUND,
    VOXELS,
    cost_colours,
    end_style,
    line_style,
)

WIDTH, HEADING, LABELS, COLOUR_BAR = 12.0, 0.95, 0.65, 0.45  # inches
FRAMED = {f"axes.spines.{side}": True for side in ("left", "right", "top")} | {"axes.titlesize": 10}


def _describe_level(scene: Scene) -> str:
    settings = scene.settings
    agent = f"a {settings['shape']} of radius {settings['radius']:g}" if settings["radius"] else "a point"
    if settings["max_wall"] is not None:
        agent += f" within {settings['max_wall']:g} of a wall"
    size, share = " × ".join(map(str, scene.size)), settings["passable"] / scene.size.prod()
    text = f"{size} voxels of size {scene.voxel_size:g}, {share:.1%} passable for {agent}."
    if settings["height"]:
        walker = f"a walker {settings['height']:g} high, of radius {settings['radius']:g}"
        text = f"{size} voxels of {scene.voxel_size:g} by {scene.sides.min():g} high, for {walker}."
    if settings["flow"]:
        return f"{text} {_describe_flow(settings['flow'])}"
    return f"{text} {_describe_route(scene.route)}" if scene.route else text


def _describe_flow(flow: dict[str, Any]) -> str:
    if flow["status"] != "found":
        return f"Flow field: {flow['status'].replace('_', ' ')}."
    text = f"Flow field: {flow['reached']:,} voxels, up to a cost of {flow['highest']:.6g}."
    if not flow["start"]:
        return text
    path = flow["path_status"].replace("_", " ") if flow["cost"] is None else f"cost {flow['cost']:.6g}"
    return f"{text} Path: {path}."


def _describe_route(route: dict[str, Any]) -> str:
    facts = [f"{route['reached']:,} voxels within a cost of {route['allowance']:g}"] if route["reached"] else []
    if route["status"] != "found":
        facts.append(route["status"].replace("_", " "))
    if route["cost"] is not None:
        facts.append(f"{'smoothed ' if route['smooth'] else ''}cost {route['cost']:.6g}")
    if not route["reached"]:
        facts.append(f"{route['expanded']:,} voxels expanded")
    return f"{route['search']}: {', '.join(facts)}."


def _draw_heading(part: SubFigure, scene: Scene) -> None:
    part.text(0.012, 0.86, scene.settings["name"], fontsize=13, weight="bold", va="top")
    part.text(0.012, 0.56, _describe_level(scene), color=MUTED_COLOUR, va="top")
    looks = [look for name, look in VOXELS.items() if name in scene.volumes]
    empty = EMPTY_IN_OVERVIEW if scene.settings.get("overview") else EMPTY
    looks.append(NO_GROUND if scene.nodes else empty)
    if scene.settings["panels"] == ["ground"]:
        looks = [look for look in looks if look not in (VOXELS["passable"], VOXELS["solid"])]
    key = [Patch(facecolor=look.colour, edgecolor=MUTED_COLOUR, linewidth=0.5, label=look.label) for look in looks]
    lines = ([] if scene.mesh is None else ["outline"]) + [name for name, _ in scene.lines]
    key += [Line2D([], [], label=LINES[name].label, **line_style(name, is_hidden=False)) for name in lines]
    if scene.nodes and len(scene.drops):
        key.append(Line2D([0, 1], [0, 0], label=DROP.label, color=DROP.colour, linewidth=0.6, marker=".", markersize=3))
    if scene.lines:
        label = "hidden, or on another floor" if scene.nodes else "hidden, or off the slice"
        key.append(Line2D([], [], label=label, **line_style(scene.lines[-1][0], is_hidden=True)))
    key += [Line2D([], [], label=name, **end_style(name)) for name in scene.ends()]
    spacing = {"borderaxespad": 0, "columnspacing": 1.4, "handlelength": 1.6, "bbox_to_anchor": (0.008, 0)}
    part.legend(
        handles=key, loc="lower left", ncol=len(key), frameon=False, fontsize=9 if len(key) < 10 else 7.5, **spacing
    )
    if scene.cost_layer:
        bar = part.add_axes((0.8, 0.8, 0.18, 0.1))
        part.colorbar(cost_colours(scene, scene.cost_layer), cax=bar, orientation="horizontal")
        bar.tick_params(labelsize=8, length=2, pad=1)
        part.text(0.795, 0.85, COSTS[scene.cost_layer].label, fontsize=9, ha="right", va="center")


def _position(scene: Scene, axes: list[int]) -> str:
    return ", ".join(f"{'xyz'[axis]} = {scene.world(scene.at + 0.5)[axis]:.6g}" for axis in axes)


def _draw_volumes(part: SubFigure, cutaway: Cutaway) -> None:
    scene = cutaway.scene
    notes = f", cut at {_position(scene, cutaway.cut_axes)}" if cutaway.cut_axes else ""
    if scene.volume_step > 1:
        notes += f", in blocks of {scene.volume_step}³"
    others = [name for name in (*COSTS, *VOXELS) if name in scene.volumes and name not in ("solid", "passable")]
    *firsts, last = "Solid", *others
    panels = {f"{', '.join(firsts)} and {last}" if firsts else last: others, "Passable": ["passable"]}
    for axes, (title, layers) in zip(part.subplots(1, 2), panels.items(), strict=True):
        cutaway.draw(axes, layers)
        axes.set_title(f"{title} voxels{notes}")


def _row_heights(scene: Scene, columns: int) -> list[float]:
    """The height of each row of slices, in inches. A single column is laid out as one row instead."""
    lengths = scene.size * scene.sides
    shapes = [lengths[plane.upward] / lengths[plane.right] for plane in slices.planes_of(scene)]
    if columns == 1:
        shapes, columns = [max(shapes)], len(shapes)
    return [float(np.clip(shape * (WIDTH / columns - LABELS), 0.5, 9 / len(shapes))) for shape in shapes]


def _draw_slices(part: SubFigure, scene: Scene, columns: list[str]) -> None:
    planes, heights = slices.planes_of(scene), _row_heights(scene, len(columns))
    across = len(planes) * len(columns) // len(heights)
    grid = part.subplots(len(heights), across, squeeze=False, gridspec_kw={"height_ratios": heights})
    grid = grid.reshape(len(planes), len(columns))
    for name, column in zip(columns, grid.T, strict=True):
        colours = slices.field_colours(scene, name) if name in FIELDS else None
        for axes, plane in zip(column, planes, strict=True):
            if colours:
                slices.draw_field(axes, scene, plane, name, colours)
            else:
                slices.draw_voxels(axes, scene, plane)
            title = FIELDS[name].label if colours else "Voxels"
            axes.set_title(f"{title} at {_position(scene, [plane.across])}" if len(planes) > 1 else title)
        if colours:
            bar = part.colorbar(colours, ax=list(column), location="bottom", shrink=0.7, aspect=30, pad=0.01)
            bar.ax.tick_params(labelsize=8)
            bar.ax.locator_params(nbins=4)


def _compose(scene: Scene) -> Figure:
    columns = [name for name in scene.settings["panels"] if name not in ("3d", "ground")]
    cutaway = Cutaway(scene) if "3d" in scene.settings["panels"] else None
    ground = GroundMaps(scene) if scene.nodes else None
    heights = [HEADING]
    if ground:
        heights.append(float(np.clip(ground.aspect() * (WIDTH - 3 * LABELS), 1.5, 8)) + LABELS)
    if cutaway:
        heights.append(WIDTH / 2 * min(cutaway.camera.height / cutaway.camera.width, 1) + 0.3)
    if columns:
        bar = COLOUR_BAR if FIELDS.keys() & columns else 0
        heights.append(sum(height + LABELS for height in _row_heights(scene, len(columns))) + bar)
    figure = Figure(figsize=(WIDTH, sum(heights)))
    parts = figure.subfigures(len(heights), height_ratios=heights)
    _draw_heading(parts[0], scene)
    if ground:
        ground.draw(parts[1])
    if cutaway:
        _draw_volumes(parts[2 if ground else 1], cutaway)
    if columns:
        _draw_slices(parts[-1], scene, columns)
    return figure


def draw(scene: Scene, kinds: list[str]) -> list[bytes]:
    """Returns the image encoded in each of the requested formats, "png" or "svg"."""
    files = []
    with figure_settings(FRAMED):
        figure = _compose(scene)
        keep_text_literal(figure)
        for kind in kinds:
            file = io.BytesIO()
            figure.savefig(file, format=kind, dpi=120, metadata={"Date": None} if kind == "svg" else None)
            files.append(file.getvalue())
    return files
