"""Looking a name up, and suggesting one for a name that was mistyped."""

import difflib
from collections.abc import Collection

from ..results import BadResults


def find_name(kind: str, name: str, known: Collection[str]) -> str:
    if name in known:
        return name
    near = difflib.get_close_matches(name, known, 1)
    hint = f"did you mean '{near[0]}'?" if near else f"choose from {', '.join(known)}"
    raise BadResults(f"unknown {kind} '{name}'; {hint}")
