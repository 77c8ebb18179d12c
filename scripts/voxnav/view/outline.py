"""Cuts the mesh of an any-angle range's outline with a plane, so that it can be drawn as a line."""

import numpy as np

from .scene import Array, Scene


def section(scene: Scene, axis: int) -> list[tuple[str, Array]]:
    """The line where the slice across `axis` meets the mesh, in the form of `scene.lines`. It is empty with no mesh."""
    if scene.mesh is None:
        return []
    heights = scene.mesh[..., axis] - scene.world(scene.at + 0.5)[axis]
    next_heights = np.roll(heights, -1, axis=1)
    crosses = (heights > 0) != (next_heights > 0)  # by none of a triangle's edges, or by two
    starts, ends = scene.mesh[crosses], np.roll(scene.mesh, -1, axis=1)[crosses]
    shares = heights[crosses] / (heights - next_heights)[crosses]
    segments = (starts + shares[:, None] * (ends - starts)).reshape(-1, 2, 3)
    gaps = np.full((len(segments), 1, 3), np.nan)
    return [("outline", np.concatenate([segments, gaps], axis=1).reshape(-1, 3))] if len(segments) else []
