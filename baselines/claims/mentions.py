"""Where a claim's snippets, tags and own words name each of its site's labels."""

import re

import polars as pl

from seqbench.baselines.claims.evidence import plain
from seqbench.baselines.claims.verdicts import wording_of

_FAR = 400


def _pattern(wordings: pl.Series) -> str:
    """The longest first, so that "mostly false" is not also "false"."""
    ordered = sorted(set(wordings) - {""}, key=lambda wording: (-len(wording), wording))
    return r"(?-u:\b)(?:" + "|".join(map(re.escape, ordered)) + r")(?-u:\b)"


def _named(rows: pl.DataFrame, scale: pl.DataFrame, columns: list[str]) -> pl.DataFrame:
    """`rows`, once for each label of the site that one of `columns` names."""
    parts = [
        rows.filter(pl.col("site") == site)
        .with_columns(
            place=pl.lit(column), wording=pl.col(column).str.extract_all(_pattern(own["wording"]))
        )
        .with_columns(company=pl.col("wording").list.n_unique())
        .explode("wording")
        for (site,), own in scale.group_by("site", maintain_order=True)
        for column in columns
    ]
    return pl.concat(parts).join(scale, ["site", "wording"], maintain_order="left")


def mention_features(
    rows: pl.DataFrame, snippets: pl.DataFrame, scale: pl.DataFrame
) -> pl.DataFrame:
    """A row for each claim (`row`) and `label` that is named. `scale` lists site and label."""
    scale = scale.select(
        "site", "label", wording=pl.Series(map(wording_of, scale["label"]), dtype=pl.String)
    )
    text, words, place = (
        pl.col("text"),
        pl.col("claim").str.extract_all(r"\w+").list,
        pl.col("place"),
    )
    # Lists of fact-checks put each verdict right after its claim, or right before it.
    ending, opening = words.tail(3).list.join(" "), words.head(3).list.join(" ")
    wording = " " + pl.col("wording") + " "
    after = text.str.split(ending).list.get(1, null_on_oob=True).str.find(wording, literal=True)
    head = pl.when(text.str.contains(opening, literal=True)).then(
        text.str.split(opening).list.first()
    )
    before = head.str.reverse().str.find(wording.str.reverse(), literal=True)
    relevance, outside_claim = (
        pl.col("relevance"),
        ~pl.col("claim").str.contains(wording, literal=True),
    )
    in_snippets = (
        _named(snippets, scale, ["title", "text", "path"])
        .filter(outside_claim)
        .with_columns(after=after.clip(0, _FAR), before=before.clip(0, _FAR))
        .group_by("row", "label")
        .agg(
            *(
                relevance.filter((place == name) & where).max().alias(f"{name} {kind}")
                for name in ("title", "text", "path")
                for kind, where in {"any": pl.lit(True), "check": pl.col("checks")}.items()
            ),
            pl.col("after", "before").filter(place == "text").min(),
            alone=relevance.filter(pl.col("company") == 1).max(),
            title_to_title=pl.col("in_title").filter(place == "title").max(),
            weight=(pl.col("weight") / pl.col("company")).sum(),
            count=pl.len(),
        )
    )
    own = rows.select(
        "site",
        row=pl.int_range(pl.len()),
        claim=plain(pl.col("claim")),
        tags=plain(pl.concat_list("tags", "category").list.join(" ")),
    )
    in_claim = _named(own, scale, ["claim", "tags"]).group_by("row", "label")
    return in_snippets.join(
        in_claim.agg((place == name).sum().alias(f"in {name}") for name in ("claim", "tags")),
        ["row", "label"],
        "full",
        coalesce=True,
    )
