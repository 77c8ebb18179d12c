"""What `voxnav report` runs. Its words are DIR, BASELINE, STYLES and FIGURES, each empty for the default."""

import signal
import sys
from collections.abc import Collection
from pathlib import Path

from ..outputs import DONE, explain, print_path
from ..results import BadResults
from .names import find_name


def _names(kind: str, text: str, known: Collection[str]) -> list[str]:
    return list(dict.fromkeys(find_name(kind, name, known) for name in text.split(",")))


def main(folder: str, baseline: str, styles: str, figures: str) -> int:
    try:
        # Imported here, so that a missing matplotlib is explained.
        from .drawing import STYLES
        from .writing import CHARTS, write_report

        names = _names("figure", figures, CHARTS) if figures else list(CHARTS)
        print_path(write_report(Path(folder), baseline or None, names, _names("style", styles or "paper", STYLES)))
    except (BadResults, ImportError, OSError) as error:
        return explain(error)
    return DONE


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # stop at once, with no traceback from each worker
    sys.exit(main(*sys.argv[1:]))
