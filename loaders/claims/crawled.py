"""A crawl's claims and evidence in the schema of MultiFC."""

from pathlib import Path

import polars as pl

from seqbench.core import crawls
from seqbench.core.errors import InputError
from seqbench.core.progress import say
from seqbench.loaders.audit import normalised
from seqbench.loaders.claims.multifc import SNIPPET
from seqbench.loaders.claims.multifc_unleaked import unleaked
from seqbench.loaders.crawled import by_split, crawled_rows, with_split
from seqbench.loaders.loader import Splits
from seqbench.loaders.raw import filled

HELD_SHARE = 0.1
#: A verdict off the site's known scale is a label if it is short, and the site gave it this often.
MIN_USES, MAX_WORDS = 5, 4
NOTES = (
    "A hash of each fact-check's address puts it in train, dev or test (80%, 10% and 10%), so a "
    "claim keeps its split as the crawl grows. Unrated claims are left out, and so is a claim "
    "that repeats an earlier one of its site or of another split.",
    "Labels are spelled as in MultiFC where it has them. Dates are ISO. Entities are runs of "
    "capitalised words, and are not linked to Wikipedia.",
)
MEANINGS = {
    "id": "The site, and a hash of the fact-check's address and claim",
    "site": "The fact-checking site's code, or its domain",
    "publish_date": "The day of the fact-check",
    "claim_date": "The day of the claim",
    "entities": "Names in the claim",
}
_TEXTS = (
    *("id", "site", "claim", "verdict", "label", "claimant", "checker", "category", "date"),
    *("claim_date", "url", "title", "reason"),
)
_CLAIMS = dict.fromkeys(_TEXTS, pl.String) | dict.fromkeys(("tags", "entities"), pl.List(pl.String))
_EVIDENCE = {
    **dict.fromkeys(("claim_id", "engine", "title", "snippet", "url"), pl.String),
    **dict.fromkeys(("fact_checker", "after_claim"), pl.Boolean),
    "rank": pl.Int64,
}


def crawled_claims(folder: Path) -> pl.DataFrame:
    return crawled_rows(folder, crawls.CLAIMS, _CLAIMS).filter(pl.col("claim").is_not_null())


def _snippets(folder: Path, keeps_marked: bool) -> pl.DataFrame:
    """One engine's results for each claim: Brave's, else SearXNG's, else Wikipedia's."""
    is_marked = pl.col("fact_checker") | pl.col("after_claim").fill_null(False)
    return (
        crawled_rows(folder, crawls.EVIDENCE, _EVIDENCE)
        .filter(pl.col("engine") == pl.col("engine").min().over("claim_id"))
        .filter(pl.lit(keeps_marked) | ~is_marked)
        .sort("claim_id", "rank")
        .group_by(id="claim_id", maintain_order=True)
        .agg(snippets=pl.struct("rank", "title", pl.col("snippet").alias("text"), "url"))
        .cast({"snippets": pl.List(SNIPPET)})
    )


def _labelled(rows: pl.DataFrame) -> pl.DataFrame:
    wording = pl.col("verdict").str.to_lowercase().str.strip_chars(" .")
    is_label = (pl.len().over("site", wording) >= MIN_USES) & (
        wording.str.count_matches(" ") < MAX_WORDS
    )
    label = pl.coalesce("label", pl.when(is_label).then(wording))
    return rows.with_columns(label=label).drop_nulls("label")


def _read(folder: Path, keeps_marked: bool) -> Splits:
    found = crawled_claims(folder)
    rows = _labelled(found).sort("date", "id", nulls_last=True)
    if rows.is_empty():
        raise InputError(f"{folder} holds no rated claims. Crawl a fact-checking site into it.")
    rows = filled(rows, str(folder / crawls.CLAIMS), "id", "site", "url")
    page = pl.col("url").str.replace_all(r"^https?://(www\.)?|/+$", "")
    text = normalised("claim")
    kept = (
        with_split(rows, page, HELD_SHARE)
        .filter(pl.struct("site", text).is_first_distinct())
        .filter(pl.col("split") == pl.col("split").first().over(text))
        .join(_snippets(folder, keeps_marked), "id", "left")
        .with_columns(pl.col("snippets", "tags", "entities").fill_null([]))
        .rename({"claimant": "speaker", "date": "publish_date"})
        .sort("id")
    )
    say(
        f"Of {len(found):,} claims, {len(found) - len(rows):,} have no label and "
        f"{len(rows) - len(kept):,} are repeats."
    )
    return by_split(kept)


def read(folder: Path) -> Splits:
    return _read(folder, keeps_marked=True)


def read_unleaked(folder: Path) -> Splits:
    return unleaked(_read(folder, keeps_marked=False))
