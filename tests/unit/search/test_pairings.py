"""Which queues, stores and expanders can be combined into an engine is decided by the compiler."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
BUCKETS = "search/queues/buckets.h"
NEW_QUEUE = "unit/search/sorted_array_queue.h"


def compile_engine(*headers):
    source = "".join(f'#include "{header}"\n' for header in [*headers, "search/make_engine.h"])
    flags = ["-std=c17", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-I.", "-Ihost", "-Ihost/include", "-Itests"]
    command = [*shlex.split(os.environ.get("CC", "cc")), *flags, "-x", "c", "-"]
    return subprocess.run(
        command, input=source + "VN_DEFINE_ENGINE(trial);\n", cwd=ROOT, capture_output=True, text=True
    )


def first_error(result):
    assert result.returncode != 0
    return next(line for line in result.stderr.splitlines() if "error" in line)


@pytest.mark.parametrize(
    ("queue", "store", "expander"),
    [
        (NEW_QUEUE, "bricks", "simd"),
        (NEW_QUEUE, "hash", "jps"),
        (NEW_QUEUE, "hash_with_parents", "any_angle"),
        ("search/queues/swap_heap.h", "hash", "canonical"),
        ("search/queues/lazy_heap.h", "bricks", "jps"),
    ],
)
def test_a_new_valid_pairing_compiles(queue, store, expander):
    result = compile_engine(queue, f"search/stores/{store}.h", f"search/expanders/{expander}.h")
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("store", "expander", "reason"),
    [
        ("hash", "scalar", "needs the brick store"),
        ("hash_with_parents", "simd", "needs the brick store"),
        ("hash", "any_angle", "needs a store that keeps parents"),
        ("bricks", "any_angle", "needs a store that keeps parents"),
    ],
)
def test_a_wrong_pairing_fails_with_its_reason(store, expander, reason):
    assert reason in first_error(compile_engine(BUCKETS, f"search/stores/{store}.h", f"search/expanders/{expander}.h"))


@pytest.mark.parametrize(
    ("headers", "reason"),
    [
        ([BUCKETS, "search/expanders/canonical.h", "search/stores/hash.h"], "its store before its expander"),
        ([BUCKETS, "search/stores/hash.h"], "must include its expander"),
    ],
)
def test_a_missing_part_is_named(headers, reason):
    assert reason in first_error(compile_engine(*headers))
