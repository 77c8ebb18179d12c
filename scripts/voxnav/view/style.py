"""How each layer of a scene looks. A new layer needs a row here."""

from typing import Any, NamedTuple

from matplotlib.patheffects import withStroke

from ..figures import INK


class Look(NamedTuple):
    label: str
    colour: str


# In the order of drawing. The colours differ in lightness too, so that they stay apart for the colour-blind.
VOXELS = {
    "passable": Look("passable", "#74C0EC"),
    "solid": Look("solid", "#4a4642"),
    "expanded": Look("expanded by the search", "#F0B429"),
}
LINES = {"path": Look("path", "#D5301C")}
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
