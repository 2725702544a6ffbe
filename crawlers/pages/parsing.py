"""HTML into a tree, unless that would take hours."""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser

lazy from seqbench.crawlers.jobs import BadReplyError

#: HTML's parsing rules search the open elements at most tags, so time grows with their square.
MAX_OPEN_ELEMENTS = 5_000
_TAG = re.compile(r"(?is)<script\b.*?(?:</script|\Z)|<(/?)([a-z][a-z0-9-]*+)(?:\s[^<>]*+(?<!/))?>")
#: These need no end tag.
_SELF_ENDING = frozenset(
    """a area base br col dd dt embed hr img input li link meta option p param source td th tr track
    wbr""".split()  # noqa: SIM905
)


def _is_too_deep(html: str) -> bool:
    opened, depth = Counter[str](), 0
    for tag in _TAG.finditer(html):
        name, step = (tag[2] or "").lower(), -1 if tag[1] else 1
        if name and name not in _SELF_ENDING and opened[name] + step >= 0:
            opened[name] += step
            if (depth := depth + step) > MAX_OPEN_ELEMENTS:
                return True
    return False


def tree_of(html: str) -> LexborHTMLParser:
    if html.count("<") > MAX_OPEN_ELEMENTS and _is_too_deep(html):
        raise BadReplyError(f"a page with over {MAX_OPEN_ELEMENTS:,} elements open at once")
    return LexborHTMLParser(html)
