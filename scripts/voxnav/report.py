"""What `voxnav report DIR` runs: it writes DIR/report.html and DIR/figures/ from the stored results."""

import sys
from pathlib import Path

from .outputs import DONE, explain, print_path, write_whole
from .results import BadResults, read_run


def write_report(folder: Path) -> Path:
    # Imported here, so that main can explain a missing matplotlib.
    from . import figures, page

    try:
        run = read_run(folder)
        pictures = figures.draw(run)
        text = page.render(run, pictures)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise BadResults(f"{folder / 'run.json'}: a value is missing or of the wrong kind: {error}") from error
    (folder / "figures").mkdir(exist_ok=True)
    for picture in pictures:
        for extension, data in picture.files.items():
            write_whole(folder / "figures" / f"{picture.name}.{extension}", data)
    write_whole(folder / "report.html", text.encode())
    return folder / "report.html"


def main(folder: Path) -> int:
    try:
        print_path(write_report(folder))
    except (BadResults, ImportError, OSError) as error:
        return explain(error)
    return DONE


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
