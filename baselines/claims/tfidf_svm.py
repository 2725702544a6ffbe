"""The classical baseline for veracity."""

from itertools import product
from typing import Any

import numpy as np
import polars as pl
lazy from sklearn.svm import LinearSVC

from seqbench.baselines.claims.fields import metadata_items, snippet_texts
from seqbench.baselines.model import Answers, Learned, Model, NoSettings
from seqbench.baselines.reference.majority import of_group
from seqbench.baselines.tfidf import apply_tfidf, fit_tfidf, side_by_side
from seqbench.core.progress import track

_FIELDS: dict[str, dict[str, Any]] = {
    "claim": {"longest": 2, "max_features": 50_000},
    "evidence": {"max_features": 50_000},
    "metadata": {"token_pattern": r"\S+"},
}
_COSTS = (0.03, 0.1, 0.3, 1.0)


def _texts(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select(
        "claim",
        evidence="evidence " + snippet_texts().list.join(" "),
        metadata="metadata " + metadata_items("checker").list.join(" "),
    )


def _fit_site(features: Any, labels: pl.Series, cost: float, weights: str | None) -> Learned:
    used = np.unique(features.indices)
    if labels.n_unique() == 1:
        return {"labels": [labels[0]], "used": used[:0], "weights": np.zeros((0, 1)), "bias": 0}
    svm = LinearSVC(C=cost, class_weight=weights, tol=0.01, random_state=0).fit(
        features[:, used], labels
    )
    signs = np.array([-1, 1] if len(svm.classes_) == 2 else [1])
    return {
        "labels": svm.classes_.tolist(),
        "used": used,
        "weights": (svm.coef_.T * signs).astype(np.float32),
        "bias": svm.intercept_ * signs,
    }


def _labels(sites: dict[str, Learned], features: Any, site_of_row: pl.Series) -> list[str]:
    labels = np.empty(len(site_of_row), object)
    for name in site_of_row.unique():
        site, rows = of_group(sites, name), (site_of_row == name).to_numpy()
        margins = features[rows][:, site["used"]] @ site["weights"] + site["bias"]
        labels[rows] = np.array(site["labels"], object)[margins.argmax(1)]
    return list(labels)


class TfidfSvm(Model[NoSettings]):
    """A linear SVM for each site over TF-IDF of the claim, its snippets and its metadata."""

    kinds, needs = ("labels",), ("site", "claim")

    def _features(self, rows: pl.DataFrame) -> Any:
        return side_by_side(*(apply_tfidf(self.learned[t.name], t) for t in _texts(rows)))

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        blocks = []
        for texts in _texts(train):
            self.learned[texts.name], block = fit_tfidf(
                texts, sublinear_tf=True, **_FIELDS[texts.name]
            )
            blocks.append(block)
        features, dev_features = side_by_side(*blocks), self._features(dev)
        rows_of = {
            site: (train["site"] == site).to_numpy() for site in train["site"].unique().sort()
        }
        choices = list(product(_COSTS, (None, "balanced")))
        candidates = (
            {
                s: _fit_site(features[r], train["label"].filter(r), *choice)
                for s, r in rows_of.items()
            }
            for choice in track(choices, "Tuning on dev", len(choices))
        )
        score = self.context.scorer(dev)
        self.learned["sites"] = max(
            candidates, key=lambda c: score(_labels(c, dev_features, dev["site"]))
        )

    def predict(self, inputs: pl.DataFrame) -> Answers:
        return _labels(self.learned["sites"], self._features(inputs), inputs["site"])
