"""The item that is missing from a document's set (Galke et al. 2018)."""

from dataclasses import replace

from seqbench.benchmarks.kinds.lists import Lists
from seqbench.benchmarks.task import Task
from seqbench.loaders.papers.reuters_labels import REUTERS_LABELS
from seqbench.loaders.papers.vispub_citations import VISPUB_CITATIONS

CITATIONS = Task(
    name="papers/vispub-citations",
    summary="From a paper's title and all but one of its references, list the missing one.",
    kind=Lists,
    dataset=VISPUB_CITATIONS,
    pin="1.0.0#a32c8a42689322f8",
    inputs=("time", "title", "history"),
    unit="document",
    shown=("mrr", "recall@1", "recall@10"),
    slices=("known",),
)
LABELS = replace(
    CITATIONS,
    name="news/reuters-labels",
    summary="From an article's headline and all but one of its labels, list the missing one.",
    dataset=REUTERS_LABELS,
    pin="1.0.0#9878c97a1fa3ac86",
)
