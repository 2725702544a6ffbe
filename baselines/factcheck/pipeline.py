"""A transcript's most check-worthy sentences, each with evidence, stances and a verdict."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import polars as pl

from seqbench.baselines.asking import answers
from seqbench.baselines.factcheck.explanation import explanation
from seqbench.baselines.factcheck.index import EVIDENCE, FIELDS, Piece
from seqbench.baselines.factcheck.labels import NOT_ENOUGH, TRUTHS
from seqbench.baselines.factcheck.ready import sentence_ranker, verdict_model
from seqbench.baselines.factcheck.stances import Reader
from seqbench.baselines.factcheck.verdict import evidence_features
from seqbench.baselines.own_inputs import own_inputs
from seqbench.core.errors import InputError
from seqbench.core.progress import track
from seqbench.core.tables.reader import Source
from seqbench.loaders.audit import normalised

#: For each claim, its pieces of evidence, the most promising first.
type Search = Callable[[list[str]], list[list[Piece]]]

_MOST_SENTENCES = 200_000
_SPOKEN = {"line": pl.Int64, "speaker": pl.String}


def ranked_sentences(transcript: Source, ranker: str | Path | None) -> pl.DataFrame:
    """All of them, best first, with `is_claim`: not a reaction, and not said before."""
    model, schema = sentence_ranker(ranker)
    rows = own_inputs(transcript, pl.Schema(_SPOKEN | dict(schema)), model.needs)
    if len(rows) > _MOST_SENTENCES:
        raise InputError(f"{len(rows):,} sentences are too many. The limit is {_MOST_SENTENCES:,}.")
    scored = rows.with_columns(score=answers(model, rows.select("id", *schema)))
    is_spoken = pl.col("speaker").ne_missing("SYSTEM") & (normalised("text") != "")
    return scored.with_columns(is_claim=is_spoken & normalised("text").is_first_distinct()).sort(
        "score", descending=True, maintain_order=True
    )


def checked(chosen: pl.DataFrame, search: Search, reader: Reader) -> list[dict[str, Any]]:
    """What a report says of each of the `chosen` sentences."""
    texts = chosen["text"].to_list()
    claims = pl.DataFrame({"claim": texts, "evidence": pl.Series(search(texts), dtype=EVIDENCE)})
    model, pieces = verdict_model(reader), reader.stances(claims)
    verdicts = model.verdicts(evidence_features(pieces, len(claims)))
    found = []
    for at, row in track(enumerate(chosen.iter_rows(named=True)), "Explaining", len(chosen)):
        own, decided = pieces.filter(row=at), verdicts.row(at, named=True)
        # Without a verdict, the chances would say little more than that most claims are false.
        has_verdict = decided["verdict"] != NOT_ENOUGH
        found.append(
            {
                "rank": at + 1,
                **{name: row[name] for name in ("id", "line", "speaker", "text", "score")},
                "verdict": decided["verdict"],
                "confidence": decided["confidence"] if has_verdict else None,
                "chances": dict(zip(TRUTHS, decided["chances"], strict=True))
                if has_verdict
                else None,
                "explanation": explanation(decided["verdict"], own, reader.entailment),
                "evidence": own.select(*FIELDS, "stance", "relevance").to_dicts(),
            }
        )
    return found
