"""A claim's inputs as plain text."""

import polars as pl

_SNIPPET = pl.element().struct


def snippet_texts() -> pl.Expr:
    text = pl.concat_str(_SNIPPET["title"], _SNIPPET["text"], separator=" ", ignore_nulls=True)
    return pl.col("snippets").list.eval(text)


def metadata_items(*more: str) -> pl.Expr:
    """Speaker, category, tags and entities as one list, each item marked with its field."""
    single = [pl.format(name + "={}", name) for name in ("speaker", "category", *more)]
    several = [pl.col(name).list.eval(f"{name}=" + pl.element()) for name in ("tags", "entities")]
    items = pl.concat_list(*single, *several).list.drop_nulls()
    return items.list.eval(pl.element().str.to_lowercase().str.replace_all(r"\s+", "_"))
