"""Reply trees, and the features that all the models of them read."""

from typing import ClassVar

import numpy as np
import polars as pl

from seqbench.baselines.model import Learned
from seqbench.baselines.texts import LabelsTexts, plain_texts
from seqbench.baselines.views import vectors
from seqbench.benchmarks.arrays import Floats, Ints
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, listed, quoted

_NUMBERS = ("position", "parent", "seconds")
_CUES = {
    "negation": r"\b(no|not|never|nobody|nothing|none|neither|nor|cannot)\b|n['\u2019]t\b",
    "swearing": r"\b(fuck|shit|bullshit|damn|ass\b|asshole|wtf|crap|idiot|stupid|moron)",
    "doubt": r"\b(false|fake|lie|lies|lying|liar|wrong|hoax|untrue|nonsense|rumou?rs?|proof)\b",
    "asking": r"\b(what|why|how|where|when|who|source|any|anyone|confirmed|really|true)\b",
    "opens with a question": r"^(@\w+ )*(is|are|was|were|do|does|did|can|has|have|wh\w+|how)\b",
    "question mark": r"\?",
    "ends with a question mark": r"\?\W*$",
    "exclamation": "!",
    "full stop": r"\.",
    "link": r"\bhttp\b",
    "hashtag": r"#\w",
    "quotation": '["\u201c]|\\b(rt|mt)\\b',
    "opens with a mention": "^@",
    "digit": r"\b\d",
}
#: How many of a row's features are cues: those patterns, and ten measures.
CUE_COUNT = len(_CUES) + 10


def typed(rows: pl.DataFrame) -> pl.DataFrame:
    """A user's own task keeps its cells as text."""
    has_media = pl.col("has_media").cast(pl.String).str.contains("(?i)^(true|yes|1)$")
    try:
        return rows.with_columns(pl.col(_NUMBERS).cast(pl.Float64), has_media.fill_null(False))
    except pl.exceptions.InvalidOperationError as error:
        raise InputError(f"The columns {listed(_NUMBERS)} must hold numbers.") from error


def parents(rows: pl.DataFrame) -> Ints:
    """The row that each row answers, or -1 if that is not among them."""
    places = typed(rows).select("thread", "position", "parent").with_row_index("row")
    twice = places.select("thread", "position").is_duplicated()
    if (bad := twice | (places["parent"] >= places["position"]).fill_null(False)).any():
        raise InputError(
            f"In the thread {quoted(rows['thread'].filter(bad)[0])}, each tweet needs a position "
            "of its own, higher than its parent's."
        )
    above = places.select("thread", parent="position", above="row")
    found = places.join(above, ["thread", "parent"], "left", maintain_order="left")["above"]
    return found.cast(pl.Int64).fill_null(-1).to_numpy()


def branches(parent: Ints) -> list[list[int]]:
    """The path from its root to each leaf."""
    paths = []
    for leaf in np.setdiff1d(np.arange(len(parent)), parent).tolist():
        path = [leaf]
        while parent[path[-1]] >= 0:
            path.append(int(parent[path[-1]]))
        paths.append(path[::-1])
    return paths


def cue_features(rows: pl.DataFrame, meanings: Floats) -> Floats:
    """Those of Kochkina et al. (2017): words, punctuation, attachments, and likeness to others."""
    rows, text, parent = typed(rows), plain_texts(rows), parents(rows)
    thread = rows["thread"].rank("dense").to_numpy() - 1
    by_thread = np.zeros((thread.max() + 1, meanings.shape[1]))
    np.add.at(by_thread, thread, meanings)
    others = by_thread[thread] - meanings
    first = pl.col("row").get(pl.col("position").arg_min()).over("thread")
    source = rows.with_row_index("row").select(first).to_series().to_numpy()
    letters = text.str.len_chars().clip(1)
    columns = [
        *(text.str.contains(f"(?i){cue}") for cue in _CUES.values()),
        rows["has_media"],
        text.str.count_matches(r"\p{Lu}") / letters,
        letters.log(),
        text.str.count_matches(r"\S+").log1p(),
        text.str.count_matches(r"@\w").log1p(),
        parent < 0,
        parent == source,
        (meanings * meanings[source]).sum(1) * (parent >= 0),
        (meanings * meanings[parent]).sum(1) * (parent >= 0),
        (meanings * others).sum(1) / np.linalg.norm(others, axis=1).clip(1e-3),
    ]
    return np.column_stack([np.asarray(column, np.float64) for column in columns])


def thread_features(rows: pl.DataFrame, encoder: str, learned: Learned) -> Floats:
    """The cues, scaled as those of the first call were, beside the encoder's vector."""
    meanings = vectors(rows, encoder, learned)
    cues = cue_features(rows, meanings)
    centre, spread = learned.setdefault("scale", np.stack([cues.mean(0), cues.std(0) + 0.1]))
    return np.hstack([(cues - centre) / spread / 2, meanings * 2])


class LabelsThreads[Settings](LabelsTexts[Settings]):
    needs: tuple[str, ...] = ("thread", "position")
    extra: ClassVar[str | None] = "torch"

    @classmethod
    def fits(cls, task: Task) -> bool:
        return super().fits(task) and {*_NUMBERS, "has_media"} <= set(task.inputs)
