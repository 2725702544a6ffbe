"""Whether the double quotes in a tab-separated file wrap its cells, or are part of them."""

import mmap
import re

from seqbench.core.spool import Spool

_CELL = rb'(?<![^\t\r\n])"(?:[^"%b]++|"")*+"(?![^\t\r\n])'
#: Up to a quoted cell that holds both a tab and a line break, or to a quote that wraps no cell.
_STRETCH = re.compile(
    rb'(?:[^"]++|%b|%b)*+(?P<rows>%b)?' % (_CELL % b"\t", _CELL % b"\n", _CELL % b"")
)


def wraps_cells(spool: Spool, width: int) -> bool:
    """Most TSV has no quoting, and there an open quote would swallow the rows below it.

    The whole file decides, since a writer quotes only the few cells that need it.
    """
    if not spool.holds(b'"'):
        return False
    with (
        spool.path.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content,
    ):
        at = 0
        while (stretch := _STRETCH.match(content, at)) and (cell := stretch["rows"]):
            if cell.count(b"\t") == cell.count(b"\n") * (width - 1):
                return False  # whole rows, between two stray quotes
            at = stretch.end()
        assert stretch
        return stretch.end() == len(content)
