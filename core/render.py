"""Result tables as text, Markdown, CSV or LaTeX. In each, a user's text stays text."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

lazy import tabulate

type Cell = str | int | float | None

FORMATS = ("text", "markdown", "csv", "latex")


class Markup(str):
    """Markdown of our own, which is not escaped."""


@dataclass(frozen=True)
class Report:
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def one_line(text: str) -> str:
    """Without line breaks, and without the control characters that drive a terminal."""
    return "".join(c if c.isprintable() else " " for c in text)


def markdown_text(text: str) -> str:
    if isinstance(text, Markup):
        return text
    # An underscore inside a word is literal; `://` and `www.` would become links.
    special = r"[\\`*\[\]<>|~&$#]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|@(?=[^\W\d])"
    return re.sub(special, r"\\\g<0>", one_line(text))


def spreadsheet_text(text: str) -> str:
    return "'" + text if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text


def _shown(cell: Cell) -> str:
    match cell:
        case None:
            return "undefined"
        case float():
            return f"{cell:.4f}" if cell == 0 or abs(cell) >= 5e-5 else f"{cell:.0e}"
        case int():
            return f"{cell:,}"
    return cell


def _latex_text(text: str) -> str:
    special = tabulate.LATEX_ESCAPE_RULES | {"[": "{[}", "*": "{*}", "|": r"\textbar{}"}
    return "".join(special.get(c, c) for c in one_line(text))


def render(report: Report, form: str = "text") -> str:
    if form == "csv":
        buffer = io.StringIO()
        csv.writer(buffer, lineterminator="\n").writerows(
            [spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row]
            for row in [report.header, *report.rows]
        )
        return buffer.getvalue().rstrip("\n")
    style, escape = {
        "text": ("simple", one_line),
        "markdown": ("pipe", markdown_text),
        "latex": ("latex_raw", _latex_text),
    }[form]
    columns = zip(*report.rows, strict=True)
    return tabulate.tabulate(
        [[escape(_shown(cell)) for cell in row] for row in report.rows],
        [escape(name) for name in report.header],
        style,
        disable_numparse=True,
        colalign=[
            "left" if any(isinstance(c, str) for c in cells) else "right" for cells in columns
        ],
    )
