"""A crawl's transcripts in the debates schema, labelled by the fact-checks that quote them."""

import re
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from seqbench.core import crawls
from seqbench.core.errors import InputError
from seqbench.core.progress import say
from seqbench.loaders.claims.crawled import crawled_claims
from seqbench.loaders.crawled import by_split, crawled_rows, with_split
from seqbench.loaders.debates.sentences import checkthat_rows
from seqbench.loaders.loader import Splits
from seqbench.loaders.raw import filled

HELD_SHARE = 0.2
_PHRASE_WORDS = 4
#: A review with no date for its claim may follow the event by this many days.
_REVIEW_DAYS = 14
NOTES = (
    "A sentence has label 1 if a crawled claim of the same speaker and day quotes it. This rule "
    "made the labels, and no person checked them; it misses claims that paraphrase. Transcripts "
    "with no such sentence are left out.",
    "A hash of each event's date puts it in train, dev or test (60%, 20% and 20%), so two sites' "
    "transcripts of one event share a split.",
)


def _listed(folder: Path) -> pl.DataFrame:
    schema = dict.fromkeys(("id", "date"), pl.String)
    listed = crawled_rows(folder, crawls.TRANSCRIPT_LIST, schema).rename({"id": "transcript"})
    if listed.is_empty():
        raise InputError(f"{folder} holds no transcripts. Add some: seqbench crawl app -o {folder}")
    return filled(listed, str(folder / crawls.TRANSCRIPT_LIST), "transcript")


def _sentences(folder: Path) -> pl.DataFrame:
    listed = _listed(folder)
    names = [Path(f"{name}.tsv").name for name in listed["transcript"]]
    paths = {name: folder / crawls.TRANSCRIPTS / name for name in names}
    if lost := [path for path in paths.values() if not path.is_file()]:
        raise InputError(f"{lost[0]} is lost. Write it again: seqbench crawl --offline -o {folder}")
    rows = checkthat_rows({name: path.read_bytes() for name, path in paths.items()}, labelled=False)
    rows = rows.join(listed, "transcript", maintain_order="left")
    return filled(rows, str(folder / crawls.TRANSCRIPTS))


def _words(text: str | None) -> list[str]:
    return re.findall(r"\w+", re.sub("['\u2019]", "", (text or "").lower()))


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = _words(text)
    return set(zip(*(words[at:] for at in range(_PHRASE_WORDS)), strict=False))


def _quoted(event: pl.DataFrame, claims: pl.DataFrame) -> Iterator[str]:
    """The sentences that share half of a claim's phrases, or most of their own, with it."""
    said = [
        (key, "".join(_words(speaker)[-1:]), _phrases(text))
        for key, speaker, text in event.select("id", "speaker", "text").rows()
    ]
    for claim, claimant in claims.select("claim", "claimant").rows():
        phrases, names = _phrases(claim), _words(claimant)
        for key, surname, own in said:
            shared = len(own & phrases) if surname in names else 0
            if shared >= 2 and (2 * shared >= len(phrases) or 3 * shared >= 2 * len(own)):
                yield key


def read(folder: Path) -> Splits:
    return {"train": _sentences(folder)}


def read_labelled(folder: Path) -> Splits:
    rows, claims = _sentences(folder), crawled_claims(folder)
    checked: list[str] = []
    for (day,), event in rows.drop_nulls("date").partition_by("date", as_dict=True).items():
        held = pl.lit(day).str.to_date("%F", strict=False)
        made, reviewed = (
            (pl.col(name).str.to_date("%F", strict=False) - held).dt.total_days()
            for name in ("claim_date", "date")
        )
        is_near = pl.coalesce(made.abs() <= 1, reviewed.is_between(0, _REVIEW_DAYS))
        if len(near := claims.filter(is_near)):
            checked += _quoted(event, near)
    if not checked:
        raise InputError(
            f"No claim in {folder} quotes its transcripts, so there are no labels. Add claims: "
            f"seqbench crawl pomt -o {folder}\nOr build it without labels: "
            f"seqbench data build us-campaign-speeches-2016 --from {folder}"
        )
    kept = rows.with_columns(label=pl.col("id").is_in(checked).cast(pl.Int64)).filter(
        pl.col("label").max().over("transcript") == 1
    )
    say(
        f"Claims quote {kept['label'].sum():,} sentences, in {kept['transcript'].n_unique():,} of "
        f"{rows['transcript'].n_unique():,} transcripts."
    )
    return by_split(with_split(kept, pl.col("date"), HELD_SHARE))
