"""A coarse scale shared by all sites, so that small sites can learn from large ones.

The assignment of labels to grades is model-labelled, from the labels' wording alone.
"""

import re

#: The first pattern that a label matches gives its grade.
_PATTERNS = {
    "unrated": r"^none$|not yet rated|commentary|opinion|pending",
    "unproven": r"unproven|unsubstantiated|unsupported|unverified|unobservable|unclear|no evidence",
    "mostly false": r"mostly (false|fiction)|barely|3 pinn|^[123]$|distorts|miscaptioned",
    "mostly true": r"mostly.(true|truth|correct)|a little baloney",
    "mixed": r"half|mix|partly|partially|between|&|mislead|exaggerat|understat|compromise|stretch|"
    r"spins|cherry|whole story|context|2 pinn|some baloney|outdated|disputed|works|^4$",
    "false": r"false|fiction|fake|incorrect|inaccurate|pants|scam|bogus|red$|broken|stalled|flop|"
    r"baloney|4 pinn|huckster|legend|misattributed|statirical|virus|^0$",
    "true": r"true|truth|correct|accurate|green$|kept|verified|confirmed|^fact$|no flip|^10$",
    "other": "",
}
GRADES = tuple(_PATTERNS)
_TRUTH = {"false": -1.0, "mostly false": -0.5, "mostly true": 0.5, "true": 1.0}


def grade_of(label: str) -> int:
    return next(at for at, pattern in enumerate(_PATTERNS.values()) if re.search(pattern, label))


def truth_of(label: str) -> float:
    """From -1 for false to 1 for true."""
    return _TRUTH.get(GRADES[grade_of(label)], 0.0)


def wording_of(label: str) -> str:
    """The label as a page would say it: without a prefix, punctuation or MultiFC's misspellings."""
    label = label.rpartition(":")[2].replace("pinnochios", "pinocchios").replace("statir", "satir")
    return " ".join(re.findall(r"[a-z0-9]+", label.lower().removeprefix("we rate this claim")))
