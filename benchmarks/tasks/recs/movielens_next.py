"""The film that a user rates next."""

from seqbench.benchmarks.kinds.lists import Lists
from seqbench.benchmarks.task import Task
from seqbench.loaders.recs.movielens_latest import MOVIELENS_LATEST

TASK = Task(
    name="recs/movielens-next",
    summary="From a user's ratings so far and the time, list the film that they will rate next.",
    kind=Lists,
    dataset=MOVIELENS_LATEST,
    pin="1.0.0#8963b7d7f3ca0fb8",
    inputs=("user", "turn", "history", "time", "context"),
    group="user",
    unit="user",
    turn="turn",
    shown=("ndcg@10", "mrr", "recall@10", "recall@100"),
    slices=("activity",),
    notes=("A row's inputs hold the answers to earlier turns: predict a turn before reading on.",),
)
