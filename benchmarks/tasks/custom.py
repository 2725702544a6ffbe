"""Tasks with no dataset, for a user's own gold."""

from seqbench.benchmarks.kinds.extracts import Extracts
from seqbench.benchmarks.kinds.labels import Labels
from seqbench.benchmarks.kinds.lists import Lists
from seqbench.benchmarks.kinds.ranking import Ranking
from seqbench.benchmarks.kinds.scores import Scores
from seqbench.benchmarks.kinds.skips import Skips
from seqbench.benchmarks.task import Task

LABELS = Task(name="custom/labels", summary="Your gold: id, label and perhaps group.", kind=Labels)
SCORES = Task(name="custom/scores", summary="Your gold: id and a 0/1 label.", kind=Scores)
RANKING = Task(
    name="custom/ranking",
    summary="Your gold: id, a 0/1 label and group.",
    kind=Ranking,
    unit="group",
)
SKIPS = Task(name="custom/skips", summary="Your gold: id and skips.", kind=Skips, unit="session")
LISTS = Task(
    name="custom/lists", summary="Your gold: id, item and perhaps grade.", kind=Lists, unit="list"
)
EXTRACTS = Task(
    name="custom/extracts", summary="Your gold: id, sentences and reference.", kind=Extracts
)
