"""Fixed triplets of Reuters articles, whose hard negatives are chosen by tags and time alone."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import numpy.typing as npt
import polars as pl

from seqbench.loaders.audit import normalised
from seqbench.loaders.loader import Splits
from seqbench.loaders.news.reuters import REUTERS_FILES, articles
from seqbench.loaders.news.reuters_tags import tagged
from seqbench.loaders.splits import stable_hash
lazy from seqbench.loaders.raw import RawFiles

#: The anchor's id and text, the positive and the negative.
type Triplet = tuple[str, str, str, str]

_MOST_ANCHORS = 1000
# Earnings reports and takeovers would otherwise be half of all triplets.
_MOST_OF_A_TOPIC = {"lead": 150, "category": 60}
_FEWEST_WORDS = 30
_MOST_USES = 2


class _Picker:
    """Takes the least used article, then the nearest in time, so that none gives its role away."""

    def __init__(self, pool: pl.DataFrame) -> None:
        self.seconds, self.uses = pool["date"].dt.epoch("s").to_numpy(), np.zeros(len(pool), int)

    def pick(self, anchor: int, allowed: npt.NDArray[np.bool_]) -> int | None:
        rows = np.flatnonzero(allowed & (self.uses < _MOST_USES))
        rows = rows[rows != anchor]
        order = np.lexsort((abs(self.seconds[rows] - self.seconds[anchor]), self.uses[rows]))
        return int(rows[order[0]]) if len(rows) else None


def _pool(rows: pl.DataFrame, test: str) -> pl.DataFrame:
    place = pl.int_range(pl.len()).over("topic")
    return rows.sort("id").filter(place < _MOST_OF_A_TOPIC[test]).head(_MOST_ANCHORS)


def _lead_triplets(rows: pl.DataFrame) -> Iterator[Triplet]:
    long_enough = pl.col("rest").str.count_matches(r"\S+") >= _FEWEST_WORDS
    pool = _pool(rows.filter(long_enough, pl.len().over("topic", "place") > 1), "lead")
    picker, topic, place = _Picker(pool), pool["topic"].to_numpy(), pool["place"].to_numpy()
    for at, (name, lead, rest) in enumerate(pool["id", "lead", "rest"].rows()):
        if (other := picker.pick(at, (topic == topic[at]) & (place == place[at]))) is not None:
            picker.uses[other] += 1
            yield name, lead, rest, pool["rest"][other]


def _category_triplets(rows: pl.DataFrame) -> Iterator[Triplet]:
    pool = _pool(rows.filter(pl.col("category").is_not_null()), "category")
    topic, place = pool["topic"].to_numpy(), pool["place"].to_numpy()
    positives, negatives = _Picker(pool), _Picker(pool)
    for at, (name, text) in enumerate(pool["id", "text"].rows()):
        positive = positives.pick(at, (topic == topic[at]) & (place != place[at]))
        negative = negatives.pick(at, (topic != topic[at]) & (place == place[at]))
        if positive is not None and negative is not None:
            positives.uses[positive] += 1
            negatives.uses[negative] += 1
            yield name, text, pool["text"][positive], pool["text"][negative]


def _pairs(rows: pl.DataFrame) -> pl.DataFrame:
    pairs = [
        (
            stable_hash(f"{test}:{name}:{text}")[:10],
            stable_hash(test + name)[:10],
            test,
            anchor,
            text,
            label,
        )
        for test, triplets in (("lead", _lead_triplets), ("category", _category_triplets))
        for name, anchor, positive, negative in triplets(rows)
        for label, text in enumerate((negative, positive))
    ]
    return pl.DataFrame(pairs, list(REUTERS_TRIPLETS.features), orient="row").sort("id")


def read(raw: RawFiles) -> Splits:
    paragraphs = pl.col("body").str.splitn("\n", 2).struct
    rows = (
        tagged(articles(raw))
        .filter(pl.col("title") != "", pl.col("body") != "")
        .sort("date", "id")
        # The wire repeats and corrects its stories, and a repeat is no negative.
        .filter(normalised("title").is_first_distinct())
        .filter(normalised("body").str.head(100).is_first_distinct())
        .with_columns(
            lead=pl.format("{}\n{}", "title", paragraphs[0]),
            rest=paragraphs[1],
            topic=pl.col("topics").list.join(" ").rank("dense"),
            place=pl.col("places").list.join(" ").rank("dense"),
            category=pl.when(pl.col("topics").list.len() == 1).then(pl.col("topics").list.first()),
        )
    )
    splits = {name: _pairs(rows.filter(split=name)) for name in ("train", "dev", "test")}
    return splits | {"articles": rows.filter(split="train").sort("id")}


REUTERS_TRIPLETS = replace(
    REUTERS_FILES,
    name="reuters-triplets",
    summary="Triplets of Reuters texts from 1987: an anchor, a similar text and a hard negative.",
    features={
        "id": "A hash of the triplet and the candidate",
        "triplet": "A hash of the test and the anchor. Each triplet has two rows",
        "test": "lead or category",
        "anchor": "A headline and first paragraph, or a whole article",
        "text": "The candidate: what follows an article's first paragraph, or a whole article",
        "label": "1 for the similar text, 0 for the hard negative",
    },
    side_tables={
        "articles": {
            "text": "An article of the training period: its headline, then a paragraph a line",
            "category": "Its topic, if it has just one",
            "tags": "Its tags, of all five sets",
        }
    },
    read=read,
    fingerprints={
        "train": "75ef9b65a66c48ce",
        "dev": "b4e5114004886dd6",
        "test": "f20c2b5e09bafd19",
        "articles": "6657fe422fa3747b",
    },
    notes=(
        "In a `lead` triplet, the positive is the rest of the anchor's article. The negative is "
        "the rest of another with the same topics and places.",
        "In a `category` triplet, the positive has the anchor's one topic and other places. The "
        "negative has the anchor's places and another topic.",
        "The periods are those of `reuters-tags`, and a triplet lies within one. Repeated "
        "headlines and openings are left out.",
    ),
    audited=("text",),
)
