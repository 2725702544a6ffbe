"""Stance towards a rumour, in reply trees."""

from seqbench.benchmarks.kinds.kind import Rules
from seqbench.benchmarks.kinds.labels import Labels
from seqbench.benchmarks.task import Reported, Task
from seqbench.loaders.stance.rumoureval2017 import RUMOUREVAL_2017

TASK = Task(
    name="stance/rumoureval2017",
    summary="Tell whether a tweet in a thread supports, denies, queries or comments on a rumour.",
    kind=Labels,
    dataset=RUMOUREVAL_2017,
    pin="1.0.0#3752dcc871885bca",
    inputs=("thread", "position", "parent", "seconds", "text", "has_media"),
    unit="thread",
    unit_column="thread",
    shown=("accuracy", "macro_f1"),
    slices=("depth",),
    rules=Rules(labels={"": ("support", "deny", "query", "comment")}),
    reported=(
        Reported("Branch LSTM (Turing)", {"accuracy": 0.784}, "Kochkina et al. 2017, SemEval"),
    ),
    notes=("Three test tweets in four are comments, so read `macro_f1` beside the accuracy.",),
)
