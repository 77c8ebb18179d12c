"""What `voxnav report DIR` runs: it writes DIR/report.html and DIR/figures/ from the stored results."""

import errno
import os
import sys
from pathlib import Path

from .results import BadResults, read_run

BAD_INPUT, MACHINE_LACKS = 2, 3


def _write(path: Path, data: bytes) -> None:
    """The file appears whole or not at all."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(exist_ok=True)
        temporary.write_bytes(data)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_report(folder: Path) -> Path:
    # Imported here, so that main can explain a missing matplotlib.
    from . import figures, page

    try:
        run = read_run(folder)
        pictures = figures.draw(run)
        text = page.render(run, pictures)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise BadResults(f"{folder / 'run.json'}: a value is missing or of the wrong kind: {error}") from error
    for picture in pictures:
        for extension, data in picture.files.items():
            _write(folder / "figures" / f"{picture.name}.{extension}", data)
    _write(folder / "report.html", text.encode())
    return folder / "report.html"


def main(folder: Path) -> int:
    try:
        sys.stdout.buffer.write(os.fsencode(write_report(folder)) + b"\n")
        return 0
    except BadResults as error:
        cause, status = str(error), BAD_INPUT
    except ImportError as error:
        cause, status = f"{sys.executable}: {error}; on Debian, install python3-matplotlib", MACHINE_LACKS
    except OSError as error:
        cause = f"{error.filename or folder}: {error.strerror}"
        status = MACHINE_LACKS if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else BAD_INPUT
    print(f"voxnav: {cause}", file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
