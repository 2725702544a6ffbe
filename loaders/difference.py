"""The rows that were added, removed and changed between two versions of a dataset."""

from dataclasses import asdict, dataclass
from typing import Any

import polars as pl

from seqbench.core.errors import quoted
from seqbench.core.render import Report, render, spreadsheet_text
from seqbench.loaders.dataset import Dataset

_EXAMPLES = 10
_MOST_BYTES_HELD = 32 << 20
_KEY, _HASH, _COPY = "_key", "_hash", "_copy"
_ROWS = dict.fromkeys(("split", "id", "change", "column", "old", "new"), pl.String)


@dataclass(frozen=True)
class SplitDifference:
    split: str
    added: int
    removed: int
    changed: int
    unchanged: int
    columns_added: list[str]
    columns_removed: list[str]
    #: Withheld in either version, and so not compared.
    columns_withheld: list[str]


@dataclass(frozen=True)
class Difference:
    old: str
    new: str
    splits: list[SplitDifference]
    #: `split, id, change, column, old, new`: a row for each added or removed row, which is given
    #: whole as JSON, and for each changed cell.
    rows: pl.DataFrame

    def to_dict(self) -> dict[str, Any]:
        splits = [asdict(split) for split in self.splits]
        return {"old": self.old, "new": self.new, "splits": splits, "rows": self.rows.to_dicts()}

    def for_file(self, form: str) -> pl.DataFrame:
        """In a file that a spreadsheet opens, no cell is a formula."""
        as_text = pl.all().map_elements(spreadsheet_text, pl.String)
        return self.rows.with_columns(as_text) if form in (".csv", ".tsv") else self.rows

    def __str__(self) -> str:
        header = ["split", "added", "removed", "changed", "unchanged"]
        counts = [[getattr(split, key) for key in header] for split in self.splits]
        parts = [f"{self.old} -> {self.new}", render(Report(header, counts))]
        parts += [
            f"Columns {what} in {split.split}: {', '.join(map(quoted, columns))}"
            for split in self.splits
            for what in ("added", "removed", "withheld")
            if (columns := getattr(split, f"columns_{what}"))
        ]
        shown = self.rows.filter(pl.int_range(pl.len()).over("split", "change") < _EXAMPLES)
        if len(shown):
            cells = shown.fill_null("").with_columns(pl.all().str.head(40))
            parts.append(render(Report(cells.columns, cells.rows())))
        if rest := len(self.rows) - len(shown):
            parts.append(f"and {rest:,} more. -o FILE writes them all.")
        return "\n\n".join(parts)


def _text(name: str, dtype: pl.DataType) -> pl.Expr:
    if not dtype.is_nested():
        return pl.col(name).cast(pl.String)
    encoded = pl.struct(v=name).struct.json_encode()
    return encoded.str.strip_prefix('{"v":').str.strip_suffix("}").alias(name)


def _keyed(rows: pl.LazyFrame, key: str, compared: list[str], has_unique_ids: bool) -> pl.LazyFrame:
    """Rows that share a key, as in a side table, are told apart by their turn."""
    schema = rows.collect_schema()
    texts = [_text(name, schema[name]) for name in compared]
    turn = pl.lit(0) if key == "id" and has_unique_ids else pl.int_range(pl.len()).over(_KEY)
    return rows.with_columns(
        _text(key, schema[key]).fill_null("").alias(_KEY), pl.struct(texts).hash().alias(_HASH)
    ).with_columns(turn.alias(_COPY))


def _listed(rows: pl.LazyFrame, split: str, change: str, **cells: pl.Expr) -> pl.LazyFrame:
    given = {"split": pl.lit(split), "id": pl.col(_KEY), "change": pl.lit(change)} | cells
    return rows.select(**{n: given.get(n, pl.lit(None, pl.String)) for n in _ROWS})


def _rows(dataset: Dataset, split: str) -> pl.LazyFrame:
    """A large split is read twice, so as never to be held whole."""
    rows = dataset.scan(split)
    size = sum((dataset.folder / name).stat().st_size for name in dataset.files(split))
    return rows if size > _MOST_BYTES_HELD else rows.collect().lazy()


def _compare(old: Dataset, new: Dataset, split: str) -> tuple[SplitDifference, pl.DataFrame]:
    a, b = (
        (_rows(own, split) if split in own.fingerprints else other.scan(split).clear())
        for own, other in ((old, new), (new, old))
    )
    before, after = a.collect_schema(), b.collect_schema()
    withheld = sorted({*old.withheld(split), *new.withheld(split)})
    compared = [name for name in before if name in after and name not in withheld]
    key = "id" if "id" in compared else next(iter(compared), None)
    if key is None:  # nothing in common, so every row is new
        a, b, key = a.with_columns(_none=0), b.with_columns(_none=1), "_none"
    are_examples = all(split not in own.manifest.get("side_tables", ()) for own in (old, new))
    a, b = (_keyed(rows, key, compared or [key], are_examples) for rows in (a, b))
    keys = [_KEY, _COPY]
    ours, theirs = (rows.select(*keys, _HASH).collect() for rows in (a, b))
    removed, added = ours.join(theirs, keys, how="anti"), theirs.join(ours, keys, how="anti")
    both = ours.join(theirs, keys)
    changed = both.filter(pl.col(_HASH) != pl.col(f"{_HASH}_right"))

    def cells(rows: pl.LazyFrame, which: pl.DataFrame) -> pl.LazyFrame:
        return (
            rows.join(which.lazy(), keys, how="semi").collect().lazy()
            if len(which)
            else rows.clear()
        )

    def whole(schema: pl.Schema) -> pl.Expr:
        return pl.struct(schema.names()).struct.json_encode()

    was, now = (
        cells(rows, changed).select(*keys, *(_text(n, s[n]).alias(f"{side}:{n}") for n in compared))
        for rows, s, side in ((a, before, "old"), (b, after, "new"))
    )
    pairs = was.join(now, keys)
    parts = [
        _listed(cells(b, added), split, "added", new=whole(after)),
        _listed(cells(a, removed), split, "removed", old=whole(before)),
        *(
            _listed(
                pairs,
                split,
                "changed",
                column=pl.lit(n),
                old=pl.col(f"old:{n}"),
                new=pl.col(f"new:{n}"),
            ).filter(pl.col("old").ne_missing(pl.col("new")))
            for n in compared
        ),
    ]
    summary = SplitDifference(
        split,
        added=len(added),
        removed=len(removed),
        changed=len(changed),
        unchanged=len(both) - len(changed),
        columns_added=[name for name in after if name not in before],
        columns_removed=[name for name in before if name not in after],
        columns_withheld=withheld,
    )
    return summary, pl.concat(parts).collect().sort("change", "id", maintain_order=True)


def difference(old: Dataset, new: Dataset) -> Difference:
    """Rows are matched by id within a split. A table with no ids is matched by its first column."""
    splits, rows = [], [pl.DataFrame(schema=_ROWS)]
    for split in old.fingerprints | new.fingerprints:
        about = [version.manifest["splits"].get(split, {}) for version in (old, new)]
        if about[0].get("files") == about[1].get("files"):
            splits.append(
                SplitDifference(split, 0, 0, 0, about[0]["rows"], [], [], old.withheld(split))
            )
        else:
            summary, listed = _compare(old, new, split)
            splits.append(summary)
            rows.append(listed)
    names = (f"{version.manifest['name']}@{version.pin}" for version in (old, new))
    return Difference(next(names), next(names), splits, pl.concat(rows))
