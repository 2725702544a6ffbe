"""Fact-checked claims with their evidence, as `claim`, `label` and `evidence`."""

from collections.abc import Iterable, Sequence

import polars as pl

from seqbench.baselines.factcheck.index import EVIDENCE, Index, Piece, multifc_index
from seqbench.baselines.factcheck.labels import as_verdict
from seqbench.baselines.factcheck.stances import SHORTLIST, Reader
from seqbench.baselines.factcheck.verdict import POLITICIANS, evidence_features
from seqbench.core.progress import track
from seqbench.loaders.claims.multifc import MULTIFC
from seqbench.loaders.evidence.averitec import AVERITEC
from seqbench.loaders.evidence.politihop import POLITIHOP
from seqbench.loaders.splits import stable_hashes
from seqbench.loaders.store import scan_split

#: PolitiFact and Snopes, whose scales map to our verdicts.
_SITES = (POLITICIANS, "snes")
_MULTIFC_CLAIMS_FITTED = 400


def _examples(rows: pl.DataFrame, evidence: Iterable[list[Piece]]) -> pl.DataFrame:
    found = pl.Series("evidence", list(track(evidence, "Finding evidence", len(rows))), EVIDENCE)
    return rows.select("claim", as_verdict(pl.col("label")), found)


def _best_first(claim: str, texts: list[str]) -> list[Piece]:
    pieces = [{"title": "", "text": text, "url": ""} for text in texts]
    return pieces if len(pieces) <= SHORTLIST else Index.of(pl.DataFrame(pieces)).search(claim)


def with_texts(rows: pl.DataFrame, column: str) -> pl.DataFrame:
    """For rows whose evidence is a list of texts in any order."""
    return _examples(rows, (_best_first(*row) for row in rows["claim", column].iter_rows()))


def politihop(split: str) -> pl.DataFrame:
    """With every sentence of the ruling: which ones the annotators marked is not used."""
    rows = scan_split(POLITIHOP, split).collect()
    return with_texts(rows.unique("claim", keep="first", maintain_order=True), "sentences")


def averitec() -> pl.DataFrame:
    """With the annotators' questions and answers, less the questions that found no answer."""
    answer = pl.element().struct
    text = pl.concat_str(answer["answer"], answer["explanation"], separator=". ")
    piece = pl.struct(title=answer["question"], text=text.str.strip_suffix(". "), url=answer["url"])
    rows = scan_split(AVERITEC, "dev").collect()
    answered = rows["answers"].list.filter(answer["type"] != "Unanswerable")
    return _examples(rows, answered.list.eval(piece).to_list())


def multifc(split: str, sites: Sequence[str], count: int) -> pl.DataFrame:
    """A fixed sample, with what the index gives, its site as `collection`, and `is_new`.

    The index holds the results of a web search for each of these claims, and none for a new one.
    So every second claim is searched for without its own results.
    """
    rows = (
        scan_split(MULTIFC, split)
        .filter(pl.col("site").is_in(sites), as_verdict(pl.col("label")).is_not_null())
        .select(
            "id",
            "site",
            "claim",
            "label",
            own=pl.col("snippets").list.eval(pl.element().struct["url"]),
        )
        .collect()
    )
    rows = rows.sort(stable_hashes(rows["id"])).head(count)
    rows = rows.with_columns(is_new=pl.int_range(pl.len()) % 2 == 1)
    index, asked = multifc_index(), rows["claim", "own", "is_new"].iter_rows()
    found = (index.search(claim, own if is_new else ()) for claim, own, is_new in asked)
    return _examples(rows, found).with_columns(rows["is_new"], collection=rows["site"])


def with_features(examples: pl.DataFrame, reader: Reader) -> pl.DataFrame:
    features = evidence_features(reader.stances(examples), len(examples))
    return examples.drop("evidence").with_columns(features)


def fitting_examples(reader: Reader) -> pl.DataFrame:
    """What the verdict step learns from, with each row's `collection`."""
    parts = (
        multifc("train", _SITES, _MULTIFC_CLAIMS_FITTED).drop("is_new"),
        politihop("train").with_columns(collection=pl.lit(POLITIHOP.name)),
        averitec().with_columns(collection=pl.lit(AVERITEC.name)),
    )
    return with_features(pl.concat(parts), reader)
