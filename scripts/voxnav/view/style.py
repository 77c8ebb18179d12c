"""The label and colour of each layer of a scene. A new layer needs an entry here."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.patheffects import withStroke

from ..plot_style import TEXT_COLOUR
from .scene import Array, Scene


class LayerStyle(NamedTuple):
    label: str
    colour: str


# These are in drawing order. The colours also differ in lightness, so that colour-blind readers can tell them apart.
VOXELS = {
    "passable": LayerStyle("passable", "#74C0EC"),
    "solid": LayerStyle("solid", "#4a4642"),
    "expanded": LayerStyle("expanded by the search", "#F0B429"),
    "region": LayerStyle("region", "#C2479B"),
}
LINES = {
    "link": LayerStyle("link", "#0B7A3E"),
    "one-way-link": LayerStyle("one-way link", "#5B2BC4"),
    "closed-link": LayerStyle("closed link", "#8a8a8a"),
    "outline": LayerStyle("outline of the range", "#F26B0F"),
    "path": LayerStyle("path", "#D5301C"),
}
ARROWS = {"link": "<|-|>", "one-way-link": "-|>"}
COSTS = {"range": LayerStyle("cost to reach", "viridis_r"), "flow": LayerStyle("cost to a goal", "viridis_r")}
FIELDS = {"wall-distance": LayerStyle("Wall distance", "viridis"), "clearance": LayerStyle("Clearance", "viridis")}
EMPTY = LayerStyle("free, but not passable", "#ffffff")
EMPTY_IN_OVERVIEW = EMPTY._replace(label="not passable, or in no volume")
DROP = LayerStyle("drop, to its dot", "#1b1b1b")
NO_GROUND = LayerStyle("solid, with no ground", "#e4e1dc")
# From low ground to high. They get lighter all the way, and leave red and amber to the path and the search.
HEIGHTS = ["#27408B", "#2F7FB8", "#3FB5A8", "#9BD27C", "#EDE98A"]
HEIGHTS_UNDER_COSTS = ["#6e6e6e", "#c9c9c9"]
END_MARKERS = {"start": "o", "goal": "*"}


def line_style(name: str, is_hidden: bool) -> dict[str, Any]:
    if name == "outline" and not is_hidden:  # a white edge would show each joint of a mesh's section
        return {"color": LINES[name].colour, "linewidth": 1.6, "solid_capstyle": "round"}
    if is_hidden:
        return {"color": LINES[name].colour, "linewidth": 1.1, "linestyle": (0, (2, 1.2))}
    return {"color": LINES[name].colour, "linewidth": 1.8, "path_effects": [withStroke(linewidth=3, foreground="w")]}


def end_style(name: str) -> dict[str, Any]:
    size = 7 if name == "start" else 12
    return {
        "marker": END_MARKERS[name],
        "markersize": size,
        "color": TEXT_COLOUR,
        "markerfacecolor": "w",
        "linestyle": "",
    }


def draw_arrows(axes: Axes, name: str, points: Array) -> None:
    """Draws arrowheads on off-mesh links. In `points`, each link is its two endpoints followed by a gap."""
    if name not in ARROWS:
        return
    look = {"arrowstyle": ARROWS[name], "color": LINES[name].colour, "linewidth": 0, "shrinkA": 0, "shrinkB": 0}
    for start, end in zip(points[::3], points[1::3], strict=True):
        axes.annotate("", end, start, arrowprops=look | {"mutation_scale": 15}).set_in_layout(False)


def cost_colours(scene: Scene, name: str) -> ScalarMappable:
    costs = np.concatenate([cells[np.isfinite(cells)] for cells in (scene.volumes[name], *scene.slices[name].values())])
    return ScalarMappable(Normalize(0, costs.max(initial=scene.voxel_size)), colormaps[COSTS[name].colour])
