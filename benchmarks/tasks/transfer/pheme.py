"""Rumours of an event that the model has not seen."""

from dataclasses import replace

from seqbench.benchmarks.kinds.kind import Rules
from seqbench.benchmarks.kinds.labels import Labels
from seqbench.benchmarks.task import Task
from seqbench.loaders.rumours.pheme import PHEME, PHEME_IN_TIME

TASK = Task(
    name="rumours/pheme",
    summary="Tell rumours from other tweets, in each of five events after learning from the rest.",
    kind=Labels,
    dataset=PHEME,
    pin="1.0.0#1d3e4a6fa613de6c",
    inputs=("domain", "text"),
    splits=("test",),
    cross_validated=True,
    folds="domain",
    unit="tweet",
    shown=("macro_f1", "accuracy"),
    slices=("domain",),
    rules=Rules(labels={"": ("non-rumour", "rumour")}, averaged=("rumour",)),
    notes=(
        "`macro_f1` is the F1 of the rumour class alone, over the events pooled.",
        "Intervals and tests speak of these events. Another event may rank the entries otherwise.",
    ),
)

IN_TIME = replace(
    TASK,
    name="rumours/pheme-temporal",
    summary="Tell rumours in each event from the earlier events and up to ten labels a class.",
    dataset=PHEME_IN_TIME,
    pin="1.0.0#7fe3eec15b8a6ccd",
    inputs=("domain", "text", "shot"),
    folds="period",
)
