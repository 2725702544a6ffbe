"""A starter model. Replace `fit` and `predict` with your own."""

from dataclasses import dataclass

import polars as pl

import seqbench


@dataclass(frozen=True)
class Settings:
    """Each field can be changed with --set."""

    length: float = 1.0


class MyModel(seqbench.Model[Settings]):
    """The longest sentences, as many as it takes to match a usual reference."""

    kinds, needs = ("extracts",), ("sentences",)
    settings_type = Settings

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        self.learned = {"letters": train["reference"].str.len_chars().median()}

    def predict(self, inputs: pl.DataFrame) -> list[list[int]]:
        """For each row, the numbers of the picked sentences, from 0."""
        answers = []
        for sentences in inputs["sentences"].to_list():
            picks, letters = [], 0
            for number, sentence in sorted(enumerate(sentences), key=lambda pair: -len(pair[1])):
                if letters < self.settings.length * self.learned["letters"]:
                    picks.append(number)
                    letters += len(sentence)
            answers.append(sorted(picks))
        return answers
