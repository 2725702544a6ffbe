"""The verdicts, and what datasets and users call them."""

import polars as pl

SUPPORTED, MIXED, REFUTED, NOT_ENOUGH = "supported", "mixed", "refuted", "not enough evidence"
#: What a claim can be, whatever the evidence shows.
TRUTHS = (SUPPORTED, MIXED, REFUTED)
#: What an entailment model can say, in the order of its columns.
JUDGEMENTS = (SUPPORTED, NOT_ENOUGH, REFUTED)

_SPELLINGS = {
    SUPPORTED: "supports|support|entailment|true|mostly true",
    MIXED: "mixture|half true|conflicting|conflicting evidence cherrypicking",
    REFUTED: "refutes|refute|contradiction|false|mostly false|barely true|pants on fire|pants fire",
    NOT_ENOUGH: "not enough info|not enough information|not enough|nei|neutral",
}


def as_verdict(label: pl.Expr) -> pl.Expr:
    """Null for a label that is none of them."""
    words = label.str.normalize("NFKC").str.to_lowercase().str.extract_all(r"\w+").list.join(" ")
    known = {name: one for one, names in _SPELLINGS.items() for name in (one, *names.split("|"))}
    return words.str.replace_all("_", " ").replace_strict(known, default=None)
