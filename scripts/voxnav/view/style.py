"""How each layer of a scene looks. A new layer needs a row here."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.patheffects import withStroke

from ..figures import INK
from .scene import Array, Scene


class Look(NamedTuple):
    label: str
    colour: str


# In the order of drawing. The colours differ in lightness too, so that they stay apart for the colour-blind.
VOXELS = {
    "passable": Look("passable", "#74C0EC"),
    "solid": Look("solid", "#4a4642"),
    "expanded": Look("expanded by the search", "#F0B429"),
    "region": Look("region", "#C2479B"),
}
LINES = {
    "link": Look("link", "#0B7A3E"),
    "one-way-link": Look("one-way link", "#5B2BC4"),
    "closed-link": Look("closed link", "#8a8a8a"),
    "path": Look("path", "#D5301C"),
}
ARROWS = {"link": "<|-|>", "one-way-link": "-|>"}
RANGE = Look("cost to reach", "viridis_r")
FIELDS = {"wall-distance": Look("Wall distance", "viridis"), "clearance": Look("Clearance", "viridis")}
EMPTY = Look("free, but not passable", "#ffffff")
END_MARKERS = {"start": "o", "goal": "*"}


def line_style(name: str, is_hidden: bool) -> dict[str, Any]:
    if is_hidden:
        return {"color": LINES[name].colour, "linewidth": 1.1, "linestyle": (0, (2, 1.2))}
    return {"color": LINES[name].colour, "linewidth": 1.8, "path_effects": [withStroke(linewidth=3, foreground="w")]}


def end_style(name: str) -> dict[str, Any]:
    size = 7 if name == "start" else 12
    return {"marker": END_MARKERS[name], "markersize": size, "color": INK, "markerfacecolor": "w", "linestyle": ""}


def draw_arrows(axes: Axes, name: str, points: Array) -> None:
    """Heads for a line of links, each of which is two points and a gap."""
    if name not in ARROWS:
        return
    look = {"arrowstyle": ARROWS[name], "color": LINES[name].colour, "linewidth": 0, "shrinkA": 0, "shrinkB": 0}
    for start, end in zip(points[::3], points[1::3], strict=True):
        axes.annotate("", end, start, arrowprops=look | {"mutation_scale": 15}).set_in_layout(False)


def range_colours(scene: Scene) -> ScalarMappable:
    costs = np.concatenate(
        [cells[np.isfinite(cells)] for cells in (scene.volumes["range"], *scene.slices["range"].values())]
    )
    return ScalarMappable(Normalize(0, costs.max(initial=scene.voxel_size)), colormaps[RANGE.colour])
