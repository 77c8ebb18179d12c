"""Writing files, and turning a failure into the command's message and exit status."""

import errno
import os
import sys
from pathlib import Path

DONE, NEGATIVE, BAD_INPUT, MACHINE_LACKS = range(4)


def write_whole(path: Path, data: bytes) -> None:
    """The file appears whole or not at all."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        temporary.write_bytes(data)
        temporary.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from error
    finally:
        temporary.unlink(missing_ok=True)


def print_path(path: Path) -> None:
    sys.stdout.buffer.write(os.fsencode(path) + b"\n")


def explain(error: Exception) -> int:
    """Tells the user what went wrong, and returns the exit status."""
    cause, status = str(error), BAD_INPUT
    if isinstance(error, ImportError):
        cause, status = (
            f"{sys.executable}: {error}; on Debian, install python3-matplotlib and python3-scipy",
            MACHINE_LACKS,
        )
    elif isinstance(error, OSError):
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror)
        status = MACHINE_LACKS if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else BAD_INPUT
    print(f"voxnav: {cause}", file=sys.stderr)
    return status
