"""Tags for a new article."""

from seqbench.benchmarks.kinds.lists import Lists
from seqbench.benchmarks.task import Task
from seqbench.loaders.news.reuters_tags import REUTERS_TAGS

TASK = Task(
    name="news/reuters-tags",
    summary="From an article's text, list its topics, places, people and organisations.",
    kind=Lists,
    dataset=REUTERS_TAGS,
    pin="1.0.0#86e28d649ea0eb6e",
    inputs=("text",),
    unit="article",
    shown=("recall@10", "ndcg@10", "mrr"),
    slices=("tag_count", "in_train"),
)
