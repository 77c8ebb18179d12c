"""Draws `voxnav simulate`: agents as figures and obstacles as crates, over a cutaway of the level.

The scene's "film" array holds, for each frame, every agent's position, forward vector and up vector, followed by one
corner of every crate. A crate that is absent has non-finite coordinates. The movers take the listed agents in turn.
"""

import colorsys
import io
from collections.abc import Iterator
from itertools import product

import numpy as np
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

from .cutaway import Cutaway
from .figures import OUTLINE, Colour, Figure
from .scene import Array, Scene

COLOURS = [(213, 48, 28), (0, 114, 178), (0, 138, 100), (204, 89, 167), (120, 70, 190), (226, 120, 0)]
CRATE = (240, 180, 41)
DOWNSCALE = 0.75  # frames are scaled down by this factor after drawing, for anti-aliasing
TRAIL_SECONDS, SLOWEST_FRAME = 2.0, 0.15
UNCHANGED = 255  # the palette index of the transparent colour
LEGEND_TOP, LEGEND_ROW, LEGEND_COLUMN, LEGEND_TEXT = 32, 40, 260, 20  # in pixels, before frames are scaled down
LONGEST_NAME = 18  # in characters
CUBE_FACES = np.array(
    [
        [np.roll([side, *at], axis) for at in ((0, 0), (0, 1), (1, 1), (1, 0))]
        for axis, side in product(range(3), (0, 1))
    ]
)


def _colours(count: int) -> list[Colour]:
    if count <= len(COLOURS):
        return COLOURS
    shades = (colorsys.hsv_to_rgb(at / count, 0.85, 150 + 70 * (at % 2)) for at in range(count))
    return [(round(red), round(green), round(blue)) for red, green, blue in shades]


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
        self.names = [agent["name"] for agent in settings["agents"]]
        self.figures = [Figure(agent, self.view.camera, cell.max()) for agent in settings["agents"]]
        self.colours = _colours(len(self.figures))
        self.backdrop = Image.fromarray(np.rint(255 * self.view.backdrop).astype(np.uint8))
        heights = np.resize([agent["height"] for agent in settings["agents"]], settings["movers"])
        self.middles = self.positions + up * heights[:, None] / 2 / cell
        self.is_hidden = self.view.is_hidden(self.middles.reshape(-1, 3)).reshape(self.positions.shape[:2])
        if len(self.figures) > 1:
            self._draw_legend(np.eye(3)[scene.settings["up"]] * (-1 if scene.settings["upside_down"] else 1))

    def _draw_legend(self, up: Array) -> None:
        pen = ImageDraw.Draw(self.backdrop, "RGBA")
        font = ImageFont.truetype(font_manager.findfont("DejaVu Sans"), LEGEND_TEXT)
        forward = np.roll(up, 1)
        axes = np.stack([np.cross(up, forward), up, forward])
        rows = max((self.backdrop.height - LEGEND_TOP) // LEGEND_ROW, 1)
        for at, (name, figure) in enumerate(zip(self.names, self.figures, strict=True)):
            left, middle = at // rows * LEGEND_COLUMN + LEGEND_ROW * 0.75, LEGEND_TOP + (at % rows + 0.5) * LEGEND_ROW
            figure.draw_sample(pen, np.array([left, middle]), axes, self.colours[at])
            shown = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
            pen.text((left + LEGEND_ROW * 0.6, middle), shown, OUTLINE, font, anchor="lm")

    def _colour(self, mover: int) -> Colour:
        """Colour tells the kinds of agent apart if there are several, and otherwise the movers."""
        return self.colours[mover % (len(self.figures) if len(self.figures) > 1 else len(self.colours))]

    def _outline(self, cells: Array) -> list[float]:
        return list(self.view.camera.project(cells).ravel())

    def _draw_crates(self, pen: ImageDraw.ImageDraw, frame: int) -> None:
        present = self.crates[frame][np.isfinite(self.crates[frame, :, 0])]
        for corner, face in product(present, CUBE_FACES):
            pen.polygon(self._outline(corner + self.crate_side * face), (*CRATE, 70), (150, 105, 10, 160))

    def _draw_trail(self, pen: ImageDraw.ImageDraw, mover: int, frames: slice) -> None:
        pen.line(self._outline(self.positions[frames, mover]), (*self._colour(mover), 150), width=2)

    def _draw_mover(self, pen: ImageDraw.ImageDraw, frame: int, mover: int) -> None:
        """A mover is translucent behind a wall."""
        pixel, opacity = (
            self.view.camera.project(self.positions[frame, mover]),
            80 if self.is_hidden[frame, mover] else 255,
        )
        self.figures[mover % len(self.figures)].draw(pen, pixel, self.axes[frame, mover], self._colour(mover), opacity)

    def _picture(self, trail: slice, frames: range, caption: str) -> Image.Image:
        image = self.backdrop.copy()
        pen = ImageDraw.Draw(image, "RGBA")
        self._draw_crates(pen, frames[-1])
        movers = range(self.positions.shape[1])
        for mover in movers:
            self._draw_trail(pen, mover, trail)
        nearness = self.view.camera.toward * self.view.camera.stretch
        for frame, mover in sorted(product(frames, movers), key=lambda at: float(self.middles[at] @ nearness)):
            self._draw_mover(pen, frame, mover)
        image = image.resize([max(round(DOWNSCALE * side), 1) for side in image.size], Image.BILINEAR)
        ImageDraw.Draw(image).text((8, 6), caption, OUTLINE)
        return image

    def frame(self, at: int) -> Image.Image:
        trail = slice(max(at - round(TRAIL_SECONDS / self.seconds), 0), at + 1)
        return self._picture(trail, range(at, at + 1), f"{at * self.seconds:.1f} s")

    def still(self) -> Image.Image:
        """A single image of every agent's whole path, with figures at equal time intervals along it."""
        every = max(round(0.8 / self.seconds), 1)
        return self._picture(slice(None), range(0, len(self.positions), every), f"every {every * self.seconds:.2g} s")


def _palette(still: Image.Image, colours: list[Colour]) -> Image.Image:
    """Chooses the GIF's palette. Figures cover too few pixels to influence it, so their shades are added."""
    shades = np.array([*colours, CRATE])[:, None] * np.linspace(0.6, 1, 5)[:, None]
    pixels = np.concatenate([np.asarray(still)[::3, ::3].reshape(-1, 3), np.repeat(shades.reshape(-1, 3), 400, axis=0)])
    return Image.fromarray(pixels[None].astype(np.uint8)).quantize(UNCHANGED)


def _changes(animation: Animation) -> Iterator[Image.Image]:
    """Yields the frames with unchanged pixels made transparent, which makes the GIF far smaller."""
    palette, before = _palette(animation.still(), animation.colours), None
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
