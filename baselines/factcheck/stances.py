"""Picks the pieces of evidence nearest to each claim, and gives each its stance."""

from dataclasses import dataclass, field
from itertools import islice

import numpy as np
import polars as pl

from seqbench.baselines.factcheck.index import EVIDENCE, FIELDS, Piece
from seqbench.baselines.factcheck.labels import MIXED, REFUTED, SUPPORTED
from seqbench.baselines.factcheck.wording import only_repeats, stated_ruling
from seqbench.baselines.neural.encoder import TextEncoder
from seqbench.baselines.neural.entailment import CONTRADICTION, ENTAILMENT, Entailment

SUPPORTS, QUALIFIES, REFUTES = "supports", "qualifies", "refutes"
NEUTRAL, UNRELATED = "neutral", "unrelated"
SHORTLIST, PIECES = 8, 4
#: Below this cosine a piece is about something else, which entailment models call a contradiction.
RELATED = 0.4
#: Below this it shares the topic, but a ruling or a contradiction in it is about another claim.
_SAME_MATTER = 0.6
#: On the fitting claims, a less sure entailment or contradiction said nothing about the truth.
_SURE = 0.9

_STANCE_OF_RULING = {SUPPORTED: SUPPORTS, MIXED: QUALIFIES, REFUTED: REFUTES}


def _shortlist(claim: str, evidence: list[Piece]) -> list[Piece]:
    distinct = {piece["text"].casefold(): None for piece in evidence}
    first = {piece["text"].casefold(): piece for piece in reversed(evidence)}
    useful = (first[text] for text in distinct if text and not only_repeats(claim, first[text]))
    return list(islice(useful, SHORTLIST))


def _premise() -> pl.Expr:
    title = pl.col("title").str.strip_chars_end(" .")
    ending = pl.when(title.str.contains(r"^$|[?!]$")).then(pl.lit(" ")).otherwise(pl.lit(". "))
    return (title + ending + pl.col("text")).str.strip_chars()


@dataclass(frozen=True)
class Reader:
    entailment: Entailment
    encoder: TextEncoder = field(default_factory=TextEncoder)

    def _nearest(self, claims: pl.DataFrame) -> pl.DataFrame:
        lists = [_shortlist(*row) for row in claims.select("claim", "evidence").iter_rows()]
        pieces = (
            claims.select("claim", pl.Series("piece", lists, EVIDENCE))
            .with_row_index("row")
            .explode("piece")
            .drop_nulls("piece")
            .unnest("piece")
            .with_columns(premise=_premise())
        )
        vectors = self.encoder.encode([*pieces["claim"], *pieces["premise"]]).astype(np.float32)
        cosines = (vectors[: len(pieces)] * vectors[len(pieces) :]).sum(1)
        ranked = pieces.with_columns(relevance=cosines).sort(
            "row", "relevance", descending=[False, True], maintain_order=True
        )
        return ranked.filter(pl.int_range(pl.len()).over("row") < PIECES)

    def stances(self, claims: pl.DataFrame) -> pl.DataFrame:
        """A row a piece, from `claim` and `evidence`. `row` is its claim's place in `claims`."""
        pieces = self._nearest(claims)
        related = (pieces["relevance"] >= RELATED).to_numpy()
        chances = np.zeros((len(pieces), 3))
        pairs = pieces.filter(related).select("premise", "claim").rows()
        chances[related] = np.exp(self.entailment.log_chances(pairs))
        rulings = [stated_ruling(piece["claim"], piece) for piece in pieces.iter_rows(named=True)]
        ruling, entails, contradicts = map(pl.col, ("ruling", "entails", "contradicts"))
        stance = (
            pl.when(pl.col("relevance") < RELATED)
            .then(pl.lit(UNRELATED))
            .when(pl.col("relevance") < _SAME_MATTER)
            .then(pl.lit(NEUTRAL))
            .when(ruling.is_not_null())
            .then(ruling.replace(_STANCE_OF_RULING))
            .when(entails > _SURE)
            .then(pl.lit(SUPPORTS))
            .when(contradicts > _SURE)
            .then(pl.lit(REFUTES))
            .otherwise(pl.lit(NEUTRAL))
        )
        return (
            pieces.select("row", "claim", *FIELDS, "relevance")
            .with_columns(
                entails=chances[:, ENTAILMENT],
                contradicts=chances[:, CONTRADICTION],
                ruling=pl.Series(rulings, dtype=pl.String),
            )
            .with_columns(stance=stance)
        )
