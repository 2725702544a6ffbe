import csv
import html
import re

import pytest
from markdown_it import MarkdownIt

from seqbench.core.render import Report, render

HOSTILE = ["a|b", "<script>x</script>", "[x](http://e.example)", "**b** _i_ `c`", "a\\|b", "&amp;"]


@pytest.mark.parametrize("name", HOSTILE)
def test_markdown_cells_stay_text(name):
    page = MarkdownIt().enable("table").render(render(Report(["a", "b"], [[name, 1]]), "markdown"))
    first, second = re.findall(r"<td[^>]*>(.*?)</td>", page)
    assert "<" not in first
    assert (html.unescape(first), second) == (name, "1")


def test_csv_cells_are_not_formulas_and_numbers_stay_whole():
    rows = list(csv.reader(render(Report(["a", "b"], [["=1+1", -1 / 3]]), "csv").splitlines()))
    assert rows[1] == ["'=1+1", repr(-1 / 3)]


def test_latex_cells_hold_no_commands():
    table = render(Report(["p@1"], [[r"\input{x} & 5%_"]]), "latex")
    assert r"\textbackslash{}input\{x\} \& 5\%\_" in table


def test_text_cells_cannot_drive_a_terminal():
    assert "\x1b" not in render(Report(["a"], [["\x1b[2J\n"]]))
