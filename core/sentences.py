"""Splits English text into sentences."""

import re
from collections.abc import Iterator

_SENTENCE_END = re.compile(r"""[.?!]["')\u201d\u2019]? (?=["'(\u201c\u2018$]?[A-Z\d])""")
_BEFORE_A_NUMBER = re.compile(r"\b(Jan|Feb|Aug|Sept|Oct|Nov|Dec|No)$")
_ABBREVIATION = re.compile(
    r"\b(Mr|Mrs|Ms|Dr|Sen|Gov|Rep|Gen|Lt|Col|Sgt|St|Jr|Sr|Mt|vs|v|[A-HJ-Z]|[A-Za-z]\.[A-Za-z])$"
)


def sentences(paragraph: str, written: bool = False) -> Iterator[str]:
    """In `written` text, unlike speech, "Oct. 24" and "No. 1" do not end one."""
    start = 0
    for end in _SENTENCE_END.finditer(paragraph):
        before = paragraph[max(start, end.start() - 8) : end.start()]
        is_number = written and paragraph[end.end()].isdigit() and _BEFORE_A_NUMBER.search(before)
        if not (end[0] == ". " and (is_number or _ABBREVIATION.search(before))):
            yield paragraph[start : end.end()].strip()
            start = end.end()
    yield paragraph[start:].strip()
