"""What `view` and `simulate` become. The arguments are the descriptor of an open scene, and the pictures to write."""

import os
import sys
from pathlib import Path

from ..outputs import DONE, NEGATIVE, explain, print_path, write_whole


def main(descriptor: int, paths: list[Path]) -> int:
    try:
        # Imported here, so that a missing matplotlib is explained.
        from . import animation, figure
        from .scene import read_scene

        with os.fdopen(descriptor, "rb") as file:
            scene = read_scene(file)
        kinds = [path.name.rpartition(".")[2].lower() for path in paths]
        draw = animation.draw if "simulation" in scene.settings else figure.draw
        for path, data in zip(paths, draw(scene, kinds), strict=True):
            write_whole(path, data)
            print_path(path)
    except (ImportError, OSError) as error:
        return explain(error)
    has_failed = scene.route and scene.route["status"] != "found"
    return NEGATIVE if has_failed or scene.settings.get("simulation", {}).get("stranded") else DONE


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), [Path(word) for word in sys.argv[2:]]))
