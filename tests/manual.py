"""The examples in the manual's pages."""

import re
import shlex
from pathlib import Path

from seqbench.cli.main import main

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


def commands(page):
    lines = re.findall(r"(?m)^ *(?:\.venv/bin/)?seqbench ((?:.*\\\n)*.*)", page.read_text())
    split = (
        shlex.split(line.replace("\\\n", ""), comments=True) for line in lines if "`" not in line
    )
    return [words for words in split if words[0] in main.commands]


def follow(page, cli, here=None):
    """Runs a page's commands, and demands each file that they say they write.

    `here` gives the words that take another's place, such as a loopback address for a host.
    """
    assert commands(DOCS / page)
    for written in commands(DOCS / page):
        words = shlex.split(" ".join((here or {}).get(w, shlex.quote(w)) for w in written))
        cli(*words)
        for name in re.findall(r" (?:-o|--out|--save|--plot|--board) (\S+)", " ".join(words)):
            assert Path(name).exists(), words
