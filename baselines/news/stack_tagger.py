"""Our tagger. Rare tags have too few examples to learn from, but the text mostly names them."""

import numpy as np
import polars as pl
lazy import scipy.special

from seqbench.baselines.model import Learned
from seqbench.baselines.neural.words import words_of
from seqbench.baselines.news.encoder_tagger import Settings, encoded, fit_tag_head, head_scores
from seqbench.baselines.news.tagging import Sparse, Tagger, tag_matrix, tags_in
from seqbench.baselines.news.terms import fit_svms, fit_terms, margins, term_vectors
from seqbench.baselines.trees import fit_trees, tree_log_odds
from seqbench.benchmarks.item_lists import Matrix

_COST, _STEM, _OPENING, _MOST_WORDS = 2.0, 5, 40, 2000
_ROUNDS, _CANDIDATES = 200, 40
_TREES = {"learning_rate": 0.05, "num_leaves": 15, "min_data_in_leaf": 20, "lambda_l2": 5}


def _named(texts: pl.Series, tags: pl.Series, most: int, letters: int | None) -> Matrix:
    """The share of each tag's words, or of their first letters, among a text's first words."""
    stem = pl.element().str.slice(0, letters).unique()
    names, said = words_of(tags, most).list.eval(stem), words_of(texts, most).list.eval(stem)
    parts = tags_in(names)
    shared = (tag_matrix(said, parts) @ tag_matrix(names, parts).T).toarray()
    return np.asarray(shared / names.list.len().to_numpy().clip(1), np.float32)


class StackTagger(Tagger[Settings]):
    """Trees over SVMs, a sentence encoder, and whether the text names or resembles the tag."""

    settings_type, extra = Settings, "torch"

    def _experts(self, name: str, texts: pl.Series, truth: Sparse) -> Learned:
        terms, vectors = fit_terms(texts)
        meanings = encoded(texts, self.settings.encoder, self.learned)
        named = _named(texts, pl.Series(self.learned["tags"]), _MOST_WORDS, None) == 1
        together = (truth.T @ truth).toarray()
        np.fill_diagonal(together, 0)
        return {
            "terms": terms,
            "svms": fit_svms(vectors, truth, _COST),
            "head": fit_tag_head(name, meanings, truth, self.settings, self.context),
            "counts": truth.sum(0),
            # Some tags' names are everyday words.
            "trust": (truth.multiply(named).sum(0) + 0.5) / (named.sum(0) + 1),
            "company": (together / (truth.sum(0)[:, None] + 2)).astype(np.float16),
        }

    def _features(self, experts: Learned, texts: pl.Series) -> tuple[Matrix, Matrix]:
        """Which pairs of article and tag are worth weighing, and a row for each of those."""
        tags, encoder = pl.Series(self.learned["tags"]), self.settings.encoder
        svm = margins(experts["svms"], term_vectors(experts["terms"], texts))
        meanings = encoded(texts, encoder, self.learned)
        head = head_scores(experts["head"], meanings)
        spelled = encoded(tags.str.replace_all("[-_]", " "), encoder, self.learned)
        alike = meanings.astype(np.float32) @ spelled.astype(np.float32).T
        company = scipy.special.softmax(svm * 6, 1) @ experts["company"].astype(np.float32)
        ranks = [(-scores).argsort(1, stable=True).argsort(1) for scores in (svm, head, alike)]
        named = [
            _named(texts, tags, most, letters)
            for most, letters in ((_MOST_WORDS, None), (_MOST_WORDS, _STEM), (_OPENING, _STEM))
        ]
        weighed = (np.min(ranks, 0) < _CANDIDATES) | (named[1] > 0)
        columns = [svm, head, alike, company, *ranks, *named, named[0] * experts["trust"]]
        columns += [experts["counts"], texts.str.len_chars().to_numpy()[:, None]]
        return weighed, np.stack([np.broadcast_to(c, svm.shape)[weighed] for c in columns], 1)

    def learn(self, texts: pl.Series, truth: Sparse, dev: pl.DataFrame) -> None:
        if (catalogue := self.context.task.side_table("items")) is not None:
            tags = pl.Series(self.learned["tags"])
            unseen = catalogue["item"].filter(~catalogue["item"].is_in(tags.implode()))
            self.learned["tags"] += unseen.to_list()
            truth.resize((truth.shape[0], len(self.learned["tags"])))
        cut = len(texts) - len(dev)
        weighed, rows = self._features(
            self._experts("first", texts[:cut], truth[:cut]), texts[cut:]
        )
        right = truth[cut:].toarray()[weighed]
        self.learned["trees"] = fit_trees(rows, right, _ROUNDS, self.context.seed, **_TREES)
        self.learned["experts"] = self._experts("final", texts, truth)

    def scores(self, texts: pl.Series) -> Matrix:
        weighed, rows = self._features(self.learned["experts"], texts)
        scores = np.full(weighed.shape, -np.inf)
        # With too few dev articles the trees tell nothing apart, and the SVMs' order stands.
        scores[weighed] = tree_log_odds(self.learned["trees"], rows) + rows[:, 0] / 10
        return scores
