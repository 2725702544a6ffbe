"""RumourEval 2017, subtask A: the stance of each tweet in a conversation about a rumour."""

import html
import json
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

import polars as pl

from seqbench.loaders.loader import Loader, Splits, repository_archive
lazy from seqbench.loaders.raw import RawFiles, expecting

TWITTER_TIME = "%a %b %d %H:%M:%S %z %Y"
_DEEPEST_BAND = 5


def _parents(tree: Any, present: set[str], above: str | None) -> Iterator[tuple[str, str | None]]:
    """Each tweet with its nearest ancestor that has a file. A leaf is an empty list."""
    for tweet, below in (tree or {}).items():
        if tweet in present:
            yield tweet, above
        yield from _parents(below, present, tweet if tweet in present else above)


def _thread(folder: PurePosixPath, tree: Any, tweets: dict[str, Any]) -> Iterator[dict[str, Any]]:
    source = folder.name
    parent_of = dict(_parents(tree, set(tweets), None))
    # Twitter's ids rise with time, so that a reply follows what it answers.
    order = [source, *sorted(tweets.keys() - {source}, key=int)]
    places: dict[str, tuple[int, int]] = {}
    for position, id_ in enumerate(order):
        parent, depth = places.get(parent_of.get(id_) or source, (0, 0)) if position else (None, -1)
        places[id_] = position, depth + 1
        yield {
            "id": id_,
            "thread": source,
            "event": None if folder.parent.name == "test" else folder.parent.name,
            "position": position,
            "parent": parent,
            "depth": str(depth + 1) if depth + 1 < _DEEPEST_BAND else f"{_DEEPEST_BAND} or more",
            "seconds": tweets[id_]["created_at"],
            "text": html.unescape(tweets[id_]["text"]),
            "has_media": "media" in tweets[id_]["entities"],
        }


def _split(raw: RawFiles, split: str) -> pl.DataFrame:
    inside = rf"{split}/(?:[^/]+/)?\d+/"
    files = raw.by_path(
        inside + r"(?:structure|(?:replies|source-tweet)/\d+)\.json", f"{split}/ID/structure.json"
    )
    trees, tweets = {}, dict[PurePosixPath, dict[str, Any]]()
    with expecting(f"The {split} part of {raw.origin}", "RumourEval's threads and labels"):
        for name, content in files.items():
            path = PurePosixPath(name)
            if path.stem == "structure":
                trees[path.parent] = json.loads(content)
            else:
                tweets.setdefault(path.parents[1], {})[path.stem] = json.loads(content)
        rows = [row for at in tweets for row in _thread(at, trees[at], tweets[at])]
        labels = json.loads(raw.read(f"{split}-annotations/subtaskA.json"))
        threads = pl.DataFrame(rows, schema_overrides={"event": pl.String}).with_columns(
            pl.Series("label", [labels[row["id"]] for row in rows], pl.String)
        )
    time = pl.col("seconds").str.to_datetime(TWITTER_TIME).dt.epoch("s")
    in_order = threads.sort("thread", "position")
    return in_order.with_columns(seconds=time - time.first().over("thread"))


def read(raw: RawFiles) -> Splits:
    return {split: _split(raw, split) for split in ("train", "dev", "test")}


RUMOUREVAL_2017 = Loader(
    name="rumoureval-2017",
    version="1.0.0",
    summary="5,568 tweets in 325 conversations about rumours, with their stance.",
    homepage="http://alt.qcri.org/semeval2017/task8/",
    licence="None is stated.",
    may_redistribute=False,
    citation="Derczynski, Bontcheva, Liakata, Procter, Wong Sak Hoi and Zubiaga (2017). "
    "SemEval-2017 Task 8: RumourEval. SemEval.",
    downloads=(
        repository_archive(
            "autoreleasefool/rumoureval", "042e2a01142391c32f6c3c67f51316ec3fac39e0"
        ),
    ),
    features={
        "id": "The tweet's id",
        "thread": "The id of the tweet that began the conversation",
        "event": "The news event; the test threads name none",
        "position": "The tweet's place in its thread by time, from 0",
        "parent": "The position of the tweet that it answers",
        "depth": "How many replies deep it is",
        "seconds": "Since the thread began",
        "text": "The tweet",
        "has_media": "Whether it holds a picture or video",
        "label": "support, deny, query or comment",
    },
    read=read,
    fingerprints={
        "train": "e7b9a0063ea0158a",
        "dev": "e0c487ac57c73dd4",
        "test": "7973d0b1e4a24e6f",
    },
    notes=(
        "The splits are the official ones. A reply to a tweet that the data lacks hangs from its "
        "nearest ancestor. Account details are left out.",
    ),
    audited=("text",),
)
