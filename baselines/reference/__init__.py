"""Baselines for any task."""

NAMES = {
    "chance": "chance:Chance",
    "majority": "majority:Majority",
    "ngram-logistic": "ngram_logistic:NgramLogistic",
    "popularity": "popularity:Popularity",
}
