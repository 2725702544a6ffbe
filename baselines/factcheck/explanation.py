"""The sentences that explain a verdict: from each piece that backs it, the one that says most."""

import re
from typing import Any

import numpy as np
import polars as pl

from seqbench.baselines.factcheck.stances import SUPPORTS
from seqbench.baselines.factcheck.verdict import BACKED_BY
from seqbench.baselines.factcheck.wording import stated_ruling
from seqbench.baselines.neural.entailment import CONTRADICTION, ENTAILMENT, Entailment
from seqbench.core.sentences import sentences

_LEAST_WORDS = 4


def _sentences(piece: dict[str, Any]) -> list[str]:
    """A search engine joins the parts of a snippet with dots."""
    parts = [piece["title"], *re.split(r"\s*(?:\.{3,}|\u2026)\s*", piece["text"])]
    found = [one.strip(" .") for part in parts for one in sentences(part)]
    return [one for one in found if len(one.split()) >= _LEAST_WORDS] or [piece["text"]]


def _telling(piece: dict[str, Any], entailment: Entailment) -> str:
    claim, found = piece["claim"], _sentences(piece)
    if piece["ruling"]:
        rulings = [stated_ruling(claim, {"title": "", "text": one}) for one in found]
        whole = f"{piece['title']} {piece['text']}".strip()
        return found[rulings.index(piece["ruling"])] if piece["ruling"] in rulings else whole
    if len(found) == 1:
        return found[0]
    side = ENTAILMENT if piece["stance"] == SUPPORTS else CONTRADICTION
    return found[np.argmax(entailment.log_chances([(one, claim) for one in found])[:, side])]


def explanation(verdict: str, pieces: pl.DataFrame, entailment: Entailment) -> list[dict[str, Any]]:
    """Each `sentence` with the number of its piece, from 1, as `evidence`."""
    numbered = pieces.with_row_index("number", 1)
    backing = numbered.filter(pl.col("stance").is_in(BACKED_BY.get(verdict, [])))
    return [
        {"sentence": _telling(piece, entailment), "evidence": piece["number"]}
        for piece in backing.iter_rows(named=True)
    ]
