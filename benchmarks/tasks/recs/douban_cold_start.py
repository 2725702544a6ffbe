"""Users who are known for their books and new to music, or the other way round."""

from seqbench.benchmarks.kinds.fan_lists import COVERAGE, DISTANCE, FanLists
from seqbench.benchmarks.task import Task
from seqbench.loaders.recs.douban import DOUBAN

TASK = Task(
    name="recs/douban-cold-start",
    summary="From a user's likes in one domain and 0 to 10 in another, list their others there.",
    kind=FanLists,
    dataset=DOUBAN,
    pin="1.0.0#d565ea043d97f8c5",
    inputs=("domain", "history", "source"),
    taught=("spare",),
    splits=("test",),
    cross_validated=True,
    unit="user",
    shown=("mrr", "ndcg@10", DISTANCE, COVERAGE),
    slices=("domain", "known", "source_size", "source_diversity"),
)
