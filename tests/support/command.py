"""Running the command under test."""

import json
import os
import subprocess


def voxnav(*words, status=0, wrapper=(), environment=None, **options):
    """`wrapper` is a program that runs the command, and `environment` adds to the usual variables."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": os.environ | (environment or {}), **options}
    done = subprocess.run([*wrapper, os.environ["VOXNAV"], *map(str, words)], text=True, timeout=120, **options)
    assert done.returncode == status, (done.stdout, done.stderr)
    return done


def facts(*words, **options):
    """What the command prints with --json."""
    return json.loads(voxnav(*words, "--json", **options).stdout)
