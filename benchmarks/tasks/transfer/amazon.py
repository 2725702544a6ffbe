"""Sentiment in a domain that the model has not seen."""

from seqbench.benchmarks.kinds.kind import Rules
from seqbench.benchmarks.kinds.labels import Labels
from seqbench.benchmarks.task import Task
from seqbench.loaders.rumours.amazon import AMAZON

TASK = Task(
    name="reviews/amazon",
    summary="Tell a review's sentiment, in each of four domains after learning from the rest.",
    kind=Labels,
    dataset=AMAZON,
    pin="1.0.0#bc0345e5bb4f69bb",
    inputs=("domain", "text"),
    splits=("test",),
    cross_validated=True,
    folds="domain",
    unit="review",
    shown=("accuracy",),
    slices=("domain",),
    rules=Rules(labels={"": ("negative", "positive")}),
    notes=("The domains are of one size, so the pooled accuracy is also their mean.",),
)
