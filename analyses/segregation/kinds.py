"""Tells news from opinion, and both from front pages and from sport and the like."""

import numpy as np
import polars as pl
lazy from sklearn.feature_extraction.text import TfidfVectorizer
lazy from sklearn.linear_model import LogisticRegression
lazy from sklearn.metrics import roc_auc_score
lazy from sklearn.model_selection import StratifiedGroupKFold, cross_val_predict

from seqbench.core.errors import counted
from seqbench.core.progress import say

NEWS, OPINION, FRONT, SOFT = "news", "opinion", "front page", "not hard news"

_OPINION = (
    "opinions?|opinion-?columns?|op-?eds?|editorials?|commentary|comment|commentisfree|columns?"
    "|columnists?|voices|views|viewpoints?|opinionator|letters|meinung|kommentar|debatte"
)
_SOFT = (
    "sports?|entertainment|celebrity|celebrities|tvshowbiz|life-?style|life-?and-?style|style"
    "|fashion|food|dining|cooking|recipes?|travel|weather|games|puzzles|crosswords?|horoscopes?"
    "|movies|music|arts|shopping|shop|deals|realestate|real-estate|cars|autos|jobs|obituaries"
    "|account|login|subscribe|subscription|search"
)
_SECTIONS = (
    r"index\.\w+|home|homepage|sections?|category|news|latest|us|uk|us-news|world|national"
    r"|international|politics|business|economy|local|health|science|tech|technology|videos?"
)
# Words that name the section would let the classifier repeat what the address says.
_GIVEAWAYS = rf"(?i)\b({_OPINION})\b"
_FOLDS, _FEWEST_OF_A_KIND, _MOST_LEARNED = 3, 50, 50_000
#: With less precision, or less gain in it over guessing, the classifier would do harm.
_LOWEST_PRECISION, _LEAST_GAIN = 0.5, 0.2


def kind_by_address() -> pl.Expr:
    """From `host` and `page`. A section is a whole part of the path, or the host's first label."""
    page = pl.col("page")

    def is_in(sections: str) -> pl.Expr:
        in_path = page.str.contains(rf"^([^?]*/)?({sections})(/|\?|$)")
        return in_path | pl.col("host").str.contains(rf"^({sections})\..+\.")

    is_front = page.str.contains(rf"^(({_SECTIONS}|{_OPINION})/?)*(\?|$)")
    return (
        pl.when(is_front & ~page.str.contains(r"[?&](p|id|story|article)(_?id)?=\d"))
        .then(pl.lit(FRONT))
        .when(is_in(_OPINION))
        .then(pl.lit(OPINION))
        .when(is_in(_SOFT))
        .then(pl.lit(SOFT))
        .otherwise(pl.lit(NEWS))
    )


def kind_by_text(articles: pl.DataFrame) -> tuple[pl.Series, str]:
    """Learns from the outlets that mark opinion, and applies that to those that never do."""
    kinds, is_opinion = articles["kind"], pl.col("kind") == OPINION
    articles = articles.with_columns(marks=is_opinion.any().over("outlet"))
    pages = articles.drop_nulls("text").unique(["outlet", "text"], maintain_order=True)
    known = pages.filter("marks").sort("outlet", "text")
    known = known.sample(min(len(known), _MOST_LEARNED), seed=0)
    unknown = pages.filter(~pl.col("marks"), ~pl.col("is_given"))["text"].unique()
    if unknown.is_empty():
        return kinds, "The texts were not needed."
    labels, outlets = (known["kind"] == OPINION).to_numpy(), known["outlet"]
    if any(
        own.sum() < _FEWEST_OF_A_KIND or outlets.filter(own).n_unique() < _FOLDS
        for own in (labels, ~labels)
    ):
        return kinds, (
            f"The texts were not used: that takes {_FEWEST_OF_A_KIND} of each kind, from "
            f"{_FOLDS} or more outlets that mark opinion."
        )
    say(f"Learning to tell opinion from {counted(len(known), 'text')}")
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, token_pattern=r"\w+|[?!]")
    texts = pl.concat([known["text"], unknown]).str.replace_all(_GIVEAWAYS, "")
    features = words.fit_transform(texts + " !")  # so that no text is empty
    taught, asked = features[: len(known)], features[len(known) :]
    model = LogisticRegression(class_weight="balanced", solver="newton-cg")
    folds = StratifiedGroupKFold(_FOLDS)
    held_out = cross_val_predict(
        model, taught, labels, groups=outlets.to_numpy(), cv=folds, method="decision_function"
    )
    # The threshold that calls as many pages opinion as are.
    threshold = np.quantile(held_out, 1 - labels.mean())
    precision = labels[held_out >= threshold].mean()
    quality = (
        f"On outlets that it did not see, a classifier of the texts has an AUC of "
        f"{roc_auc_score(labels, held_out):.2f} and a precision of {precision:.2f}"
    )
    if precision < max(_LOWEST_PRECISION, labels.mean() + _LEAST_GAIN):
        return kinds, f"{quality}, so it was not used."
    found = unknown.filter(model.fit(taught, labels).decision_function(asked) >= threshold)
    is_found = ~pl.col("marks") & ~pl.col("is_given") & pl.col("text").is_in(found.implode())
    kinds = articles.select(kind=pl.when(is_found).then(pl.lit(OPINION)).otherwise("kind"))["kind"]
    return kinds, (
        f"{quality}. At outlets that never mark opinion, it "
        f"called {len(found):,} of {counted(len(unknown), 'text')} opinion."
    )
