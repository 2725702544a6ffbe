"""The challenge's baseline."""

import polars as pl

from seqbench.baselines.model import Answers, Model, NoSettings


class LastLabel(Model[NoSettings]):
    """Repeats whether the last seen track was skipped."""

    kinds, needs = ("skips",), ("history", "upcoming")

    def predict(self, inputs: pl.DataFrame) -> Answers:
        skipped = inputs["history"].list.last().struct["skip_2"]
        tracks = inputs["upcoming"].list.len()
        return [str(int(bit)) * count for bit, count in zip(skipped, tracks, strict=True)]
