"""Writing files, and turning a failure into the command's message and exit status."""

import errno
import os
import shutil
import sys
from pathlib import Path

DONE, NEGATIVE, BAD_INPUT, MACHINE_LACKS = range(4)


def _replace(path: Path, data: bytes) -> None:
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        temporary.write_bytes(data)
        if path.exists():
            shutil.copymode(path, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _is_stream(path: Path) -> bool:
    names_descriptor = str(path) in ("/dev/stdout", "/dev/stderr") or path.parent == Path("/dev/fd")
    return names_descriptor or (path.exists() and not path.is_file())


def write_whole(path: Path, data: bytes) -> None:
    """The file appears whole or not at all. A link, a pipe or a device is written through, and stays."""
    try:
        if _is_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from error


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
