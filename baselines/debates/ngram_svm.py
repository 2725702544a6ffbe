"""CheckThat!'s official baseline."""

from dataclasses import dataclass

import numpy as np
import polars as pl
lazy from sklearn.metrics.pairwise import rbf_kernel
lazy from sklearn.svm import SVC

from seqbench.baselines.model import Answers, Model, check_two_labels
from seqbench.baselines.settings import Amount
from seqbench.baselines.tfidf import apply_tfidf, fit_tfidf, side_by_side

_ROWS_AT_ONCE = 2_000


@dataclass(frozen=True)
class Settings:
    cost: Amount = 10.0
    gamma: Amount = 0.1


class NgramSvm(Model[Settings]):
    """CheckThat!'s n-gram baseline: an RBF SVM over unigram TF-IDF, ranked by decision value."""

    settings_type, kinds, needs = Settings, ("ranking",), ("text",)

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        both = pl.concat([train, dev])
        check_two_labels(both["label"])
        tfidf, features = fit_tfidf(both["text"])
        svm = SVC(C=self.settings.cost, gamma=self.settings.gamma).fit(features, both["label"])
        self.learned = {
            "tfidf": tfidf,
            "support": both["text"].gather(svm.support_).to_list(),
            "weights": side_by_side(svm.dual_coef_).toarray()[0],
            "bias": float(svm.intercept_[0]),
        }

    def predict(self, inputs: pl.DataFrame) -> Answers:
        learned = self.learned
        support, rows = (
            apply_tfidf(learned["tfidf"], t) for t in (learned["support"], inputs["text"])
        )
        margins = [
            rbf_kernel(rows[at : at + _ROWS_AT_ONCE], support, self.settings.gamma)
            @ learned["weights"]
            for at in range(0, len(inputs), _ROWS_AT_ONCE)
        ]
        return np.concatenate(margins) + float(learned["bias"])
