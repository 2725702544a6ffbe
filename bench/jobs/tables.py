"""Made-up tables and tasks that several jobs read."""

from pathlib import Path

lazy import numpy as np
lazy import polars as pl

lazy from bench.tags import SYLLABLES


def sentences(count, words=20, vocabulary=None, topics=None):
    """Words fall off in frequency. With `topics`, each sentence's first word tells its own."""
    random = np.random.default_rng([count, words])
    known = pl.Series(vocabulary or [a + b for a in SYLLABLES for b in SYLLABLES[::5]])
    drawn = (len(known) * random.random((count, words)) ** 3).astype(int)
    if topics is not None:
        drawn[:, 0] = len(known) - 1 - topics
    return known.gather(drawn.ravel()).reshape((count, words)).arr.join(" ")


def labelled_texts(rows, labels=4, **options):
    topics = np.arange(rows) % labels
    texts = sentences(rows, topics=topics, **options)
    return pl.DataFrame({"id": range(rows), "text": texts, "label": topics})


def write_task(rows, *keys, table="files"):
    rows.write_csv("rows.csv")
    lines = ['name = "lab/made-up"', f'{table} = "rows.csv"', "made_up = true", *keys]
    Path("task.toml").write_text("\n".join(lines))


def write_text_task(rows, labels=4, **options):
    write_task(labelled_texts(rows, labels, **options), 'kind = "labels"', 'inputs = ["text"]')


def likes(users, each, items=1000):
    """A user has one of ten tastes, and likes its popular items most."""
    random = np.random.default_rng([users, each])
    user = np.arange(users).repeat(each)
    item = (items // 10 * random.random(len(user)) ** 2).astype(int) * 10
    item += np.where(random.random(len(user)) < 0.7, user, random.integers(10, size=len(user))) % 10
    return pl.DataFrame({"user": user, "item": item})
