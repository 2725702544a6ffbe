"""A classifier in the manner of fastText (Joulin et al. 2017; Bojanowski et al. 2017)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import polars as pl
lazy from sklearn.preprocessing import normalize

from seqbench.baselines.neural.words import words_of
from seqbench.baselines.news.tagging import ListSettings, Sparse, Tagger, tag_matrix, tags_in
from seqbench.baselines.settings import Amount, Count, Share
from seqbench.benchmarks.item_lists import Matrix
lazy from seqbench.baselines.news.tag_networks import BagOfSubwords, fit_softmax, log_chances

_MOST_WORDS, _MOST_PIECES = 1000, 40_000
_SUBWORD_LENGTHS = (4, 5)


@dataclass(frozen=True)
class Settings(ListSettings):
    subwords: bool = True
    width: Count = 100
    epochs: Count = 15
    learning_rate: Amount = 0.01
    dropout: Share = 0.2


class SubwordTagger(Tagger[Settings]):
    """fastText's classifier: the mean of word and subword vectors, then a softmax over the tags."""

    settings_type, extra = Settings, "torch"

    def _pieces(self, words: pl.Series) -> pl.Series:
        lengths = _SUBWORD_LENGTHS if self.settings.subwords else ()
        pieces = [
            {word, *(word[at : at + n] for n in lengths for at in range(len(word) - n + 1))}
            for word in "<" + words + ">"
        ]
        return pl.Series(list(map(sorted, pieces)), dtype=pl.List(pl.String))

    def _bags(self, texts: pl.Series) -> tuple[Sparse, Sparse]:
        """Texts by words and words by pieces, so that a word is cut up only once."""
        used = words_of(texts.str.replace_all(r"\d", "0"), _MOST_WORDS)
        words = pl.Series([""]).append(tags_in(used))
        counts, pieces = tag_matrix(used, words), self._pieces(words)
        if "pieces" not in self.learned:
            uses = pl.DataFrame({"piece": pieces, "texts": (counts > 0).sum(0)}).explode("piece")
            usual = uses.group_by("piece").sum().sort(-pl.col("texts"), "piece")
            self.learned["pieces"] = usual["piece"].head(_MOST_PIECES).to_list()
        bags = counts.sqrt(), tag_matrix(pieces, pl.Series(self.learned["pieces"]))
        return normalize(bags[0], "l2"), normalize(bags[1], "l1")

    def _build(self) -> Callable[[], BagOfSubwords]:
        sizes = len(self.learned["pieces"]), self.settings.width, len(self.learned["tags"])
        return partial(BagOfSubwords, *sizes, self.settings.dropout)

    def learn(self, texts: pl.Series, truth: Sparse, dev: pl.DataFrame) -> None:
        words, pieces = self._bags(texts)
        self.learned["weights"] = fit_softmax(
            "subwords",
            self._build(),
            lambda rows: (words[rows], pieces),
            truth,
            self.settings.epochs,
            self.settings.learning_rate,
            self.context,
        )

    def scores(self, texts: pl.Series) -> Matrix:
        return log_chances(self._build(), self.learned["weights"], *self._bags(texts))
