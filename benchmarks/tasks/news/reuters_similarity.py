"""Which of two texts is closer to a third."""

from seqbench.benchmarks.kinds.ranking import Ranking
from seqbench.benchmarks.task import Task
from seqbench.loaders.news.reuters_triplets import REUTERS_TRIPLETS

TASK = Task(
    name="news/reuters-similarity",
    summary="Score a lead's own text, or an article of the same topic, above a hard negative.",
    kind=Ranking,
    dataset=REUTERS_TRIPLETS,
    pin="1.0.0#4f38d1cc22cdd8a8",
    inputs=("triplet", "anchor", "text"),
    group="triplet",
    unit="triplet",
    shown=("p@1",),
    slices=("test",),
    notes=("With two candidates, p@1 is the share of triplets in the right order. Chance is 0.5.",),
)
