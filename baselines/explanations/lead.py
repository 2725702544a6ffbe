"""The simple baseline, and what every model of extracts can say of its picks."""

from dataclasses import dataclass

import polars as pl

from seqbench.baselines.model import Answers, Model
from seqbench.baselines.settings import Count
from seqbench.benchmarks.kinds.extracts import picked_text

PICKS = 4


class PicksSentences[Settings](Model[Settings]):
    kinds = ("extracts",)
    needs: tuple[str, ...] = ("sentences",)

    def explain(self, inputs: pl.DataFrame) -> pl.DataFrame:
        picks = pl.Series(self.predict(inputs), dtype=pl.List(pl.Int64))
        return pl.DataFrame({"explanation": picked_text(inputs["sentences"], picks)})


@dataclass(frozen=True)
class Settings:
    picks: Count = PICKS


class Lead(PicksSentences[Settings]):
    """The first four sentences."""

    settings_type = Settings

    def predict(self, inputs: pl.DataFrame) -> Answers:
        count = pl.col("sentences").list.len().clip(0, self.settings.picks)
        return inputs.select(pl.int_ranges(count)).to_series()
