import json
from pathlib import Path

import polars as pl
from hypothesis import given
from hypothesis import strategies as st

import seqbench
from seqbench.loaders.difference import difference
from seqbench.loaders.own import described_loader
from seqbench.loaders.writing import write_dataset

TABLES = st.dictionaries(
    st.sampled_from("abcdef"),
    st.tuples(
        st.sampled_from([None, "", "null", "x"]),
        st.none() | st.lists(st.integers(0, 1), max_size=2),
    ),
    min_size=1,
)


def written(name, side_tables=(), **splits):
    about = {"licence": "", "may_redistribute": True, "citation": ""}
    loader = described_loader(
        name="d", version=name, side_tables={s: {} for s in side_tables}, **about
    )
    return write_dataset(Path(name), loader, splits)


def test_between_two_tags_and_a_local_file(hub, cli, reviews, monkeypatch):
    seqbench.push_dataset(reviews(), "lab/r")
    changes = {0: None, 2: ("=1+1", "bad"), 5: ("a fine film 5", "bad"), 61: ("new", "good")}
    seqbench.push_dataset(reviews("version = 2", changes), "lab/r")
    found = cli("data", "diff", "lab/r@1.0.0", "lab/r@2.0.0", "--json")
    monkeypatch.setattr("seqbench.loaders.difference._MOST_BYTES_HELD", 0)
    assert found == cli("data", "diff", "lab/r@1.0.0", "task.toml", "--json")
    counts = {
        s["split"]: [s[k] for k in ("added", "removed", "changed", "unchanged")]
        for s in found["splits"]
    }
    assert counts == {"train": [0, 1, 0, 19], "dev": [1, 0, 0, 20], "test": [0, 0, 2, 18]}
    removed, added, *changed = (list(row.values()) for row in found["rows"])
    assert json.loads(removed[4]) == {"id": "0", "text": "a dull film 0", "label": "bad"}
    assert json.loads(added[5]) == {"id": "61", "text": "new", "label": "good"}
    assert changed == [
        ["test", "2", "changed", "text", "a dull film 2", "=1+1"],
        ["test", "5", "changed", "label", "good", "bad"],
    ]
    assert "a dull film 2" in cli("data", "diff", "lab/r@1.0.0", "lab/r", "-o", "all.csv")
    assert "'=1+1" in pl.read_csv("all.csv")["new"]


@given(TABLES, TABLES)
def test_against_dictionaries(old, new):
    schema = {"id": pl.String, "text": pl.String, "list": pl.List(pl.Int64)}
    a, b = (
        written(name, test=pl.DataFrame([(k, *v) for k, v in rows.items()], schema, orient="row"))
        for name, rows in (("old", old), ("new", new))
    )
    expected = {(key, "added", None) for key in new.keys() - old.keys()}
    expected |= {(key, "removed", None) for key in old.keys() - new.keys()}
    expected |= {
        (key, "changed", column)
        for key in old.keys() & new.keys()
        for column, was, now in zip(("text", "list"), old[key], new[key], strict=True)
        if was != now
    }
    result = difference(a, b)
    assert set(result.rows["id", "change", "column"].rows()) == expected
    assert result.splits[0].unchanged == len(old) - len({key for key, *_ in expected} & old.keys())


def test_columns_splits_and_side_tables_that_come_and_go(cli):
    rows, items = pl.DataFrame({"id": ["a"], "x": [1]}), pl.DataFrame({"item": ["i"], "n": [1]})
    written("old", ["items"], test=rows, items=items)
    written(
        "new",
        ["items"],
        test=rows.rename({"x": "y"}),
        items=items.with_columns(n=2),
        dev=rows.with_columns(id=pl.lit("b")),
    )
    test, items, dev = cli("data", "diff", "old", "new", "--json")["splits"]
    assert (test["columns_added"], test["columns_removed"], test["unchanged"]) == (["y"], ["x"], 1)
    assert (items["changed"], dev["added"]) == (1, 1)
    assert "is not a dataset" in cli("data", "diff", "old", "absent", status=2)
    assert "is not built" in cli("data", "diff", "sst@0.1", "new", status=2)


def test_withheld_labels_are_not_changes(hub):
    pushed = seqbench.push_dataset("demo/claims", "lab/claims")
    result = seqbench.diff_datasets("demo/claims", str(pushed))
    assert result.rows.is_empty()
    assert "Columns withheld in test: " in str(result)
