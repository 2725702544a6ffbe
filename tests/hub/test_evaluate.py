"""Our metrics through the real `evaluate.load`, against scikit-learn or sums done by hand."""

import math

import evaluate
import pytest
from sklearn import metrics

import seqbench
from seqbench.benchmarks.catalogue import TASKS
from seqbench.benchmarks.metric_module import SHAPES

GOLD, GUESS, SCORES = [0, 1, 1, 0, 1, 2], [0, 1, 0, 0, 2, 2], [0.1, 0.8, 0.3, 0.4, 0.9, 0.2]
BITS = [label % 2 for label in GOLD]
EXAMPLES = {
    "labels": (GUESS, GOLD),
    "scores": (SCORES, BITS),
    "ranking": ([[3, 2.5, 1], [1, 2]], [[0, 1, 1], [0, 1]]),
    "skips": (["010", "1"], ["011", "1"]),
    "lists": ([["a", "b", "c"], ["d"]], [["b"], ["d", "e"]]),
}


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evaluate")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(evaluate.config, "HF_EVALUATE_OFFLINE", True)
        patch.setattr(evaluate.config, "HF_MODULES_CACHE", folder)
        yield lambda name: evaluate.load(seqbench.metric_module(), name, cache_dir=str(folder))


@pytest.mark.parametrize(
    ("name", "given", "gold", "expected"),
    [
        ("macro_f1", GUESS, GOLD, metrics.f1_score(GOLD, GUESS, average="macro")),
        ("accuracy", ["007", "a"], ["7", "a"], 0.5),
        ("auc", *EXAMPLES["scores"], metrics.roc_auc_score(BITS, SCORES)),
        ("auc", [0.1, 0.2], [1, 1], None),
        ("map", *EXAMPLES["ranking"], ((1 / 2 + 2 / 3) / 2 + 1) / 2),
        ("mean_average_accuracy", *EXAMPLES["skips"], (2 / 3 + 1) / 2),
        ("first_track_accuracy", [[0, 1], [1]], [[1, 1], [1]], 0.5),
        ("ndcg@10", [[7, 8]], [[8]], 1 / math.log2(3)),
        ("lists.mrr", *EXAMPLES["lists"], 0.75),
    ],
)
def test_values(load, name, given, gold, expected):
    (value,) = load(name).compute(predictions=given, references=gold).values()
    assert value == (expected and pytest.approx(expected))


@pytest.mark.parametrize(
    "kind", sorted(SHAPES.keys() - {"extracts"})
)  # which needs a task's sentences
def test_each_metric_loads_alone_and_with_its_kind(load, kind):
    arguments = dict(zip(("predictions", "references"), EXAMPLES[kind], strict=True))
    together = load(kind).compute(**arguments)
    assert together.keys() == set(TASKS[f"custom/{kind}"].kind.metrics)
    for key, value in together.items():
        assert load(f"{kind}.{key}").compute(**arguments) == {key: value}


def test_batches_groups_and_intervals(load):
    metric = load("accuracy")
    metric.add_batch(predictions=GUESS[:2], references=GOLD[:2])
    metric.add_batch(predictions=GUESS[2:], references=GOLD[2:])
    result = metric.compute(groups=list("aabbbb"), intervals=True)
    assert result["accuracy_low"] < result["accuracy"] == 0.75 < result["accuracy_high"]
    with pytest.raises(seqbench.InputError, match="no metric 'f1'"):
        load("f1")


@pytest.mark.parametrize("task", ["demo/claims", "demo/debates"])
def test_a_task_scores_by_id_with_its_own_rules(load, task):
    run = seqbench.run(task, "chance")
    ids, answers = run.predictions
    expected = {key: s.value for key, s in seqbench.evaluate(task, run).metrics.items()}
    assert load(task).compute(predictions=answers.to_list(), references=ids.to_list()) == expected
