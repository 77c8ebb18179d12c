"""Draws `voxnav simulate`: agents as darts and obstacles as crates, over a cutaway of the level.

The scene's "film" array holds, for each frame, every agent's position, forward vector and up vector, followed by one
corner of every crate. A crate that is absent has non-finite coordinates.
"""

import io
from collections.abc import Iterator
from itertools import product

import numpy as np
from PIL import Image, ImageDraw

from .cutaway import PIXELS, Cutaway
from .scene import Array, Scene

COLOURS = [(213, 48, 28), (0, 114, 178), (0, 138, 100), (204, 89, 167), (120, 70, 190), (226, 120, 0)]
CRATE, OUTLINE = (240, 180, 41), (40, 40, 40)
DOWNSCALE = 0.75  # frames are scaled down by this factor after drawing, for anti-aliasing
TRAIL_SECONDS, SLOWEST_FRAME = 2.0, 0.15
UNCHANGED = 255  # the palette index of the transparent colour
SMALLEST_DART = 15  # in pixels, from the centre to the nose
# Three triangles, two wings and a fin, in the agent's (side, up, forward) coordinates.
DART = np.array([[[0, 0, 1], [0, 0, -0.5], corner] for corner in ([0.8, 0, -0.8], [-0.8, 0, -0.8], [0, 0.7, -0.8])])
CUBE_FACES = np.array(
    [
        [np.roll([side, *at], axis) for at in ((0, 0), (0, 1), (1, 1), (1, 0))]
        for axis, side in product(range(3), (0, 1))
    ]
)


class Animation:
    def __init__(self, scene: Scene) -> None:
        settings = scene.settings["simulation"]
        self.view, self.seconds = Cutaway(scene), settings["frame_seconds"]
        cell = scene.sides * scene.volume_step
        frames = dict(scene.lines)["film"].reshape(settings["frames"], -1, 3)
        poses, crates = np.split(frames, [3 * settings["movers"]], axis=1)
        self.positions, self.crates = (poses[:, 0::3] - scene.origin) / cell, (crates - scene.origin) / cell
        forward, up = poses[:, 1::3], poses[:, 2::3]
        self.axes = np.stack([np.cross(up, forward), up, forward], axis=-2)
        self.crate_side = settings["crate_side"] / cell
        self.size = max(
            1.3 * scene.settings["radius"] / cell.max(), SMALLEST_DART * max(self.view.camera.shape) / PIXELS
        )
        self.backdrop = Image.fromarray(np.rint(255 * self.view.backdrop).astype(np.uint8))
        self.is_hidden = self.view.is_hidden(self.positions.reshape(-1, 3)).reshape(self.positions.shape[:2])

    def _outline(self, cells: Array) -> list[float]:
        return list(self.view.camera.project(cells).ravel())

    def _draw_crates(self, pen: ImageDraw.ImageDraw, frame: int) -> None:
        present = self.crates[frame][np.isfinite(self.crates[frame, :, 0])]
        for corner, face in product(present, CUBE_FACES):
            pen.polygon(self._outline(corner + self.crate_side * face), (*CRATE, 70), (150, 105, 10, 160))

    def _draw_trail(self, pen: ImageDraw.ImageDraw, agent: int, frames: slice) -> None:
        pen.line(self._outline(self.positions[frames, agent]), (*COLOURS[agent % len(COLOURS)], 150), width=2)

    def _draw_dart(self, pen: ImageDraw.ImageDraw, agent: int, frame: int) -> None:
        """Draws one agent. Faces darken as they turn from the camera, and are translucent behind a wall."""
        toward, opacity = self.view.camera.toward, 80 if self.is_hidden[frame, agent] else 255
        faces = self.size * DART @ self.axes[frame, agent]
        corners = faces / self.view.camera.stretch
        for index in np.argsort(faces.sum(axis=1) @ toward):
            is_fin = index == 2
            light = 0.6 + 0.4 * abs(self.axes[frame, agent, 0 if is_fin else 1] @ toward)
            colour = (255, 255, 255) if is_fin else COLOURS[agent % len(COLOURS)]
            fill = (*(int(light * part) for part in colour), opacity)
            pen.polygon(self._outline(self.positions[frame, agent] + corners[index]), fill, (*OUTLINE, opacity))

    def _picture(self, trail: slice, darts: range, caption: str) -> Image.Image:
        image = self.backdrop.copy()
        pen = ImageDraw.Draw(image, "RGBA")
        self._draw_crates(pen, darts[-1])
        for agent in np.argsort(self.positions[darts[-1]] @ self.view.camera.toward):
            self._draw_trail(pen, agent, trail)
            for frame in darts:
                self._draw_dart(pen, agent, frame)
        image = image.resize([max(round(DOWNSCALE * side), 1) for side in image.size], Image.BILINEAR)
        ImageDraw.Draw(image).text((8, 6), caption, OUTLINE)
        return image

    def frame(self, at: int) -> Image.Image:
        trail = slice(max(at - round(TRAIL_SECONDS / self.seconds), 0), at + 1)
        return self._picture(trail, range(at, at + 1), f"{at * self.seconds:.1f} s")

    def still(self) -> Image.Image:
        """A single image of every agent's whole path, with darts at equal time intervals along it."""
        every = max(round(0.8 / self.seconds), 1)
        return self._picture(slice(None), range(0, len(self.positions), every), f"every {every * self.seconds:.2g} s")


def _palette(still: Image.Image) -> Image.Image:
    """Chooses the GIF's palette. Darts cover too few pixels to influence it, so their shades are added."""
    shades = np.array([*COLOURS, CRATE])[:, None] * np.linspace(0.6, 1, 5)[:, None]
    pixels = np.concatenate([np.asarray(still)[::3, ::3].reshape(-1, 3), np.repeat(shades.reshape(-1, 3), 400, axis=0)])
    return Image.fromarray(pixels[None].astype(np.uint8)).quantize(UNCHANGED)


def _changes(animation: Animation) -> Iterator[Image.Image]:
    """Yields the frames with unchanged pixels made transparent, which makes the GIF far smaller."""
    palette, before = _palette(animation.still()), None
    for at in range(len(animation.positions)):
        indices = np.asarray(animation.frame(at).quantize(palette=palette, dither=Image.NONE))
        image = Image.fromarray(
            indices if before is None else np.where(indices == before, np.uint8(UNCHANGED), indices)
        )
        image.putpalette([*palette.getpalette()[: 3 * UNCHANGED], *[0] * 768][:768])
        before = indices
        yield image


def draw(scene: Scene, kinds: list[str]) -> Iterator[bytes]:
    animation = Animation(scene)
    for kind in kinds:
        file = io.BytesIO()
        if kind == "png":
            animation.still().save(file, "PNG")
        else:
            first, *rest = _changes(animation)
            timing = {"duration": round(1000 * min(animation.seconds, SLOWEST_FRAME), -1), "loop": 0}
            layering = {"transparency": UNCHANGED, "disposal": 1, "optimize": False}
            first.save(file, "GIF", save_all=True, append_images=rest, **timing, **layering)
        yield file.getvalue()
