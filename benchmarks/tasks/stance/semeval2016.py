"""Stance towards a target."""

from dataclasses import replace

from seqbench.benchmarks.forms.semeval import SemEval
from seqbench.benchmarks.kinds.kind import Rules
from seqbench.benchmarks.kinds.labels import Labels
from seqbench.benchmarks.task import Reported, Task
from seqbench.loaders.stance.semeval2016 import TASK_A, TASK_B

_PAPER = "Mohammad et al. 2016, SemEval-2016 Task 6"

A = Task(
    name="stance/semeval2016-a",
    summary="Tell whether a tweet favours one of five targets, is against it, or neither.",
    kind=Labels,
    dataset=TASK_A,
    pin="1.0.0#e164b795b38ccfde",
    inputs=("target", "text"),
    strata="target",
    unit="tweet",
    shown=("macro_f1", "accuracy"),
    slices=("target",),
    rules=Rules(labels={"": ("FAVOR", "AGAINST", "NONE")}, averaged=("FAVOR", "AGAINST")),
    form=SemEval(),
    ordered_splits=("test",),
    reported=(Reported("Best official run", {"macro_f1": 0.6782}, _PAPER),),
    notes=("`macro_f1` is the mean F1 of FAVOR and AGAINST, over all targets pooled.",),
)

B = replace(
    A,
    name="stance/semeval2016-b",
    summary="Tell a tweet's stance towards Donald Trump, for whom no one labelled training tweets.",
    dataset=TASK_B,
    pin="1.0.0#2b082fd26a3a3480",
    strata=None,
    slices=(),
    reported=(Reported("Best official run", {"macro_f1": 0.5628}, _PAPER),),
    notes=("`macro_f1` is the mean F1 of FAVOR and AGAINST.",),
)
