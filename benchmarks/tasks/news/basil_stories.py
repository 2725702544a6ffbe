"""One event, as other outlets reported it."""

from seqbench.benchmarks.kinds.lists import Lists
from seqbench.benchmarks.task import Task
from seqbench.loaders.news.basil import BASIL

TASK = Task(
    name="news/basil-stories",
    summary="Among 299 articles, find the two other outlets' reports of an article's event.",
    kind=Lists,
    dataset=BASIL,
    pin="1.0.0#07b6bebd61ca3323",
    inputs=("key", "text"),
    taught=("event",),
    splits=("test",),
    cross_validated=True,
    group="event",
    unit="event",
    shown=("ndcg@10", "mrr", "recall@5"),
    slices=("outlet",),
)
