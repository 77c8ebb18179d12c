"""Running the command under test."""

import os
import subprocess


def voxnav(*words, status=0, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    done = subprocess.run([os.environ["VOXNAV"], *map(str, words)], text=True, timeout=120, **options)
    assert done.returncode == status, (done.stdout, done.stderr)
    return done
