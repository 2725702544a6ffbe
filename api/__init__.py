"""Datasets, tasks, baselines and a leaderboard for sequential models.

Each command of the `seqbench` program has its twin here. Names are imported on first use.
"""

lazy from seqbench.baselines.conformance import check_model
lazy from seqbench.baselines.diversifiers.diversifying import diversify
lazy from seqbench.baselines.factcheck.report import FactCheck
lazy from seqbench.baselines.model import Model
lazy from seqbench.baselines.prediction import predict
lazy from seqbench.baselines.running import run
lazy from seqbench.baselines.starting import new
lazy from seqbench.benchmarks.comparison import Comparison
lazy from seqbench.benchmarks.evaluation import Evaluation, evaluate
lazy from seqbench.benchmarks.inputs import inputs
lazy from seqbench.benchmarks.metric_module import metric_module
lazy from seqbench.benchmarks.task import Task
lazy from seqbench.comparing import compare
lazy from seqbench.core.errors import CheckFailedError, InputError, SeqbenchError
lazy from seqbench.core.findings import Findings
lazy from seqbench.crawlers.crawling import crawl
lazy from seqbench.crawlers.extraction import extract
lazy from seqbench.data import build_dataset, load_dataset
lazy from seqbench.factchecking import factcheck
lazy from seqbench.hub import diff_datasets, pull_dataset, pull_model, push_dataset, push_model
lazy from seqbench.leaderboard.board import build_leaderboard
lazy from seqbench.leaderboard.submission import submit
lazy from seqbench.listings import datasets, models, tasks
lazy from seqbench.recordings import import_gaze
lazy from seqbench.reproducing import reproduce
lazy from seqbench.studies import analyse
lazy from seqbench.tour import demo

__all__ = [
    "CheckFailedError",
    "Comparison",
    "Evaluation",
    "FactCheck",
    "Findings",
    "InputError",
    "Model",
    "SeqbenchError",
    "Task",
    "analyse",
    "build_dataset",
    "build_leaderboard",
    "check_model",
    "compare",
    "crawl",
    "datasets",
    "demo",
    "diff_datasets",
    "diversify",
    "evaluate",
    "extract",
    "factcheck",
    "import_gaze",
    "inputs",
    "load_dataset",
    "metric_module",
    "models",
    "new",
    "predict",
    "pull_dataset",
    "pull_model",
    "push_dataset",
    "push_model",
    "reproduce",
    "run",
    "submit",
    "tasks",
]
