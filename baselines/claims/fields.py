"""A claim's inputs as plain text."""

from collections.abc import Iterable

import polars as pl

from seqbench.loaders.claims.multifc import SNIPPET

#: A claim's snippets past this many are not read. MultiFC has up to eleven.
MOST_SNIPPETS = 12
_SNIPPET = pl.element().struct


def snippet_texts() -> pl.Expr:
    text = pl.concat_str(_SNIPPET["title"], _SNIPPET["text"], separator=" ", ignore_nulls=True)
    return pl.col("snippets").list.head(MOST_SNIPPETS).list.eval(text)


def metadata_items(*more: str) -> pl.Expr:
    """Speaker, category, tags and entities as one list, each item marked with its field."""
    single = [pl.format(name + "={}", name) for name in ("speaker", "category", *more)]
    several = [pl.col(name).list.eval(f"{name}=" + pl.element()) for name in ("tags", "entities")]
    items = pl.concat_list(*single, *several).list.drop_nulls()
    return items.list.eval(pl.element().str.to_lowercase().str.replace_all(r"\s+", "_"))


def ranked_evidence(inputs: pl.DataFrame, weights: Iterable[Iterable[float]]) -> pl.DataFrame:
    """An `evidence` column: each claim's snippets with their weights, the heaviest first."""
    rows = [
        sorted(
            (
                {"weight": round(float(weight), 4), **snippet}
                for weight, snippet in zip(own, snippets, strict=False)
            ),
            key=lambda snippet: -snippet["weight"],
        )
        for own, snippets in zip(weights, inputs["snippets"].to_list(), strict=True)
    ]
    return pl.Series(
        "evidence", rows, pl.List(pl.Struct({"weight": pl.Float64, **SNIPPET.to_schema()}))
    ).to_frame()
