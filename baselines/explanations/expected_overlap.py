"""Our model of extracts: guess the reference's words, then cover them."""

from dataclasses import dataclass

import numpy as np
import polars as pl
lazy from scipy.special import expit

from seqbench.baselines.explanations.lead import PICKS, PicksSentences
from seqbench.baselines.explanations.occurrences import (
    Occurrences,
    counts_in,
    in_batches,
    in_reference,
)
from seqbench.baselines.model import Answers
from seqbench.baselines.settings import Count
from seqbench.baselines.trees import fit_trees, tree_log_odds
from seqbench.benchmarks.arrays import Floats
from seqbench.benchmarks.metrics.rouge import words

_MOST_ROWS_FOR_TREES = 1_500
_LEAST_ROWS_A_WORD = 3
#: Shorter extracts than the references are long can score more, so this is tuned on dev.
_SIZE_FACTORS = (0.6, 0.8, 1.0, 1.3)


@dataclass(frozen=True)
class Settings:
    #: The most sentences to pick.
    picks: Count = PICKS
    trees: Count = 100


def _word_habits(rows: pl.DataFrame) -> pl.DataFrame:
    """For each word: the rows whose sentences hold it, and how much their references use it."""
    said = counts_in(rows["sentences"].list.join(" "), "said")
    both = said.join(counts_in(rows["reference"], "held"), ["row", "gram"], "left").fill_null(0)
    habits = both.group_by("gram").agg(
        rows=pl.len(),
        carried=((pl.col("held") > 0).sum() + 0.5) / (pl.len() + 5),
        ratio=(pl.col("held").sum() + 0.5) / (pl.col("said").sum() + 5),
    )
    return habits.filter(pl.col("rows") >= _LEAST_ROWS_A_WORD).sort("gram")


class ExpectedOverlap(PicksSentences[Settings]):
    """Ours: trees give each word's chance of being in the reference, and sentences cover them."""

    settings_type = Settings

    def _features(self, rows: pl.DataFrame, found: Occurrences) -> Floats:
        claims = rows.get_column("claim", default=pl.Series([""] * len(rows))).fill_null("")
        sizes = pl.DataFrame({"sentences": found.counts}).with_row_index("row")
        habits = pl.DataFrame(self.learned["habits"], schema_overrides={"gram": pl.String})
        table = found.table.join(sizes, "row", maintain_order="left")
        for other, keys in ((counts_in(claims, "claimed"), ["row", "gram"]), (habits, ["gram"])):
            table = table.join(other, keys, "left", maintain_order="left")
        sentence, count, kind = pl.col("sentence"), pl.col("sentences"), ("row", "gram")
        # Words that stand beside the claim's rarer words are on its topic.
        rarity = pl.col("claimed").is_not_null() / (pl.col("rows").fill_null(1) + 30).log()
        table = table.with_columns(topical=rarity.sum().over("row", "sentence"))
        features = table.select(
            "nth", "sentences", "claimed", "rows", "carried", "ratio",
            times=pl.len().over(kind),
            spread=sentence.n_unique().over(kind) / count,
            first=sentence.min().over(kind),
            last=count - sentence.max().over(kind),
            middle=sentence.mean().over(kind) / count,
            topical=pl.col("topical").max().over(kind),
            letters=pl.col("gram").str.len_bytes(),
            number=pl.col("gram").str.contains(r"\d"),
        )  # fmt: skip
        return features.cast(pl.Float32).to_numpy()

    def _chances(self, rows: pl.DataFrame) -> tuple[Occurrences, Floats]:
        found = Occurrences(rows["sentences"])
        if found.table.is_empty():
            return found, np.zeros(0)
        return found, expit(tree_log_odds(self.learned["trees"], self._features(rows, found)))

    def _picks(self, found: Occurrences, chances: Floats, size: float) -> list[list[int]]:
        return found.greedy(chances, np.full(len(found.counts), size), self.settings.picks)

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        # The trees learn on other rows than those whose references gave the habits.
        cut = max(1, min(_MOST_ROWS_FOR_TREES, len(train) // 2))
        habits = _word_habits(train[cut:] if len(train) > 1 else train)
        self.learned["habits"] = habits.to_dict(as_series=False)
        found = Occurrences(train[:cut]["sentences"])
        matched, _ = in_reference(found.table, train[:cut]["reference"])
        self.learned["trees"] = fit_trees(
            self._features(train[:cut], found), matched, self.settings.trees, self.context.seed
        )
        usual = train.select(words(pl.col("reference")).list.len().median()).item()
        (found, chances), score = self._chances(dev), self.context.scorer(dev)
        self.learned["size"] = max(
            (usual * factor for factor in _SIZE_FACTORS),
            key=lambda size: score(self._picks(found, chances, size)),
        )

    def predict(self, inputs: pl.DataFrame) -> Answers:
        return [
            picks
            for batch in in_batches(inputs, "Picking sentences")
            for picks in self._picks(*self._chances(batch), self.learned["size"])
        ]
