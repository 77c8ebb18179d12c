"""Building HTML so that text is escaped unless it is marked as markup."""

import html
from collections.abc import Iterable, Sequence


class Markup(str):
    """A string that is HTML already."""


def join(parts: Iterable[str]) -> Markup:
    return Markup("".join(part if isinstance(part, Markup) else html.escape(part) for part in parts))


def tag(name: str, /, *content: str, **attributes: str) -> Markup:
    """An element. Write `class_` for `class`."""
    opening = name + "".join(f' {key.rstrip("_")}="{html.escape(value)}"' for key, value in attributes.items())
    return Markup(f"<{opening}>" if name in ("img", "meta", "br") else f"<{opening}>{join(content)}</{name}>")


def table(heads: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> Markup:
    """The first `text_columns` columns are aligned left, and the rest, being numbers, right."""

    def line(cell: str, values: Sequence[str]) -> Markup:
        cells = (tag(cell, v) if i < text_columns else tag(cell, v, class_="number") for i, v in enumerate(values))
        return Markup(tag("tr", *cells) + "\n")

    body = tag("tbody", *(line("td", row) for row in rows))
    return tag("div", tag("table", tag("thead", line("th", heads)), body), class_="scroll")
