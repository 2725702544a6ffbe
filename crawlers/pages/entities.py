"""The names in a claim, spelled as MultiFC spells its Wikipedia titles."""

import re
from collections.abc import Callable
from functools import lru_cache

_WORD = r"[A-Z\xc0-\xde](?:(?:\.[A-Z])+\.|[^\W_]*(?:(?:-|['\u2019](?=[A-Z]))[^\W_]+)*)"
_RUN = re.compile(rf"(?<![\w'\u2019-]){_WORD}(?: (?:(?:of|de|van|von|bin|[A-Z]\.) )?{_WORD})*")
#: Words that are often capitalised and are no part of a name.
_COMMON = frozenset(
    """a about after all an and are as at be because before but by can claim claims could did do
    does during every fact check for from had has have he her here his how i if in is it its many
    more most my no not now of on one only or our over photo photograph quotes said says she should
    since so some that the their there these they this those to under video was we were what when
    where which while who why will with would yes you your mr mrs ms dr sen senator rep gov governor
    president former mayor vice monday tuesday wednesday thursday friday saturday sunday january
    february march april may june july august september october november december jan feb aug sept
    oct nov dec""".split()  # noqa: SIM905
)
_TITLES = {
    name: title
    for title, names in {
        "United_States": "US U.S. USA U.S.A. America American Americans",
        "United_Kingdom": "UK U.K. Britain",
        "European_Union": "EU",
        "United_Nations": "UN U.N.",
        "Barack_Obama": "Obama",
        "Donald_Trump": "Trump",
        "Joe_Biden": "Biden",
        "Democratic_Party_(United_States)": "Democrat Democrats",
        "Republican_Party_(United_States)": "Republican Republicans GOP",
        "Federal_Bureau_of_Investigation": "FBI",
    }.items()
    for name in names.split()
}


def entities(claim: str, context: Callable[[], str] = str) -> list[str]:
    """Runs of capitalised words. Where a capital proves nothing, `context` must use it too."""
    long_words = re.findall(r"[^\W\d_]{4,}", claim)
    is_headline = sum(word[0].isupper() for word in long_words) > 0.85 * len(long_words)
    found: list[str] = []
    for run in _RUN.finditer(claim[:2000]):
        opens = not re.search(r"[\w,;] $", claim[max(0, run.start() - 2) : run.start()])
        is_unsure = is_headline or (opens and " " not in run[0])
        kept = []
        for word in run[0].split():
            if word in _TITLES or word.islower():
                is_name = True
            elif word.lower() in _COMMON:
                is_name = False
            else:
                is_name = not is_unsure or _is_name_in(word, context())
            kept.append(word if is_name else "|")
        for name in " ".join(kept).split("|"):
            name = re.sub(r"^[a-z]+\b ?| [a-z]+$", "", name.strip())
            if len(name) > 1:
                found.append(_TITLES.get(name) or name.replace(" ", "_"))
    return list(dict.fromkeys(found))


@lru_cache(maxsize=1024)  # a page may hold thousands of claims
def _is_name_in(word: str, text: str) -> bool:
    """Whether `text` capitalises the word after a lower-case one or a first name."""
    if f" {word.lower()} " in text:
        return False
    return any(
        re.search(r"\b[a-z]+,? (?:[A-Z]\w+ )?$", text[max(0, at.start() - 40) : at.start()])
        for at in re.finditer(re.escape(word) + r"\b", text)
    )
