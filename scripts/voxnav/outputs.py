"""Writes output files atomically, and turns an exception into the command's error message and exit status."""

import errno
import os
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# The exit statuses of the voxnav command. A negative result is, for example, a regression or a goal with no path.
EXIT_OK, EXIT_NEGATIVE, EXIT_BAD_INPUT, EXIT_MISSING_RESOURCE = range(4)


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Makes a signal that would end the process at once run the enclosed `finally` clauses first."""
    received: list[int] = []

    def unwind(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # a second signal must not cut the cleaning up short
            raise SystemExit(128 + number)

    fatal = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
    caught = [number for number in fatal if signal.getsignal(number) == signal.SIG_DFL]
    try:
        for number in caught:
            signal.signal(number, unwind)
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])


@unwinding_on_signals()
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


def write_atomically(path: Path, data: bytes) -> None:
    """Writes a file so that it appears complete or not at all.

    A symbolic link is followed, and a pipe or a device is written to directly. None of them is replaced.
    """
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


def report_error(error: Exception) -> int:
    """Prints the error for the user, and returns the exit status that fits it."""
    cause, status = str(error), EXIT_BAD_INPUT
    if isinstance(error, ImportError):
        cause, status = (
            f"{sys.executable}: {error}; on Debian or Ubuntu, install python3-matplotlib and python3-scipy",
            EXIT_MISSING_RESOURCE,
        )
    elif isinstance(error, OSError):
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror)
        status = EXIT_MISSING_RESOURCE if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else EXIT_BAD_INPUT
    print(f"voxnav: {cause}", file=sys.stderr)
    return status
