"""The models of stance, transfer and extracts, on made-up rows with a planted signal."""

from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import torch
from scipy.optimize import minimize
from scipy.special import logsumexp

import seqbench
from seqbench.baselines.stance.crf import Forest
from seqbench.baselines.stance.hawkes import fit_hawkes
from seqbench.baselines.stance.threads import CUE_COUNT, cue_features
from seqbench.baselines.transfer.experts_network import reversed_gradient
from seqbench.baselines.transfer.subspace_alignment import aligned
from seqbench.benchmarks.catalogue import TASKS, find_task

A, B, THREADS = "stance/semeval2016-a", "stance/semeval2016-b", "stance/rumoureval2017"
PHEME, IN_TIME, LIAR = "rumours/pheme", "rumours/pheme-temporal", "claims/liar"
EXTRACTS = "explanations/liar-plus"
CUES = ["records", "contradict", "partly", "support", "confirm", "the"]
NEURAL = {"encoder": "", "learning_rate": 0.02, "epochs": 4, "dropout": 0}
SMALL = NEURAL | {"hidden": 16, "batch_size": 32}
CASES = {
    "ngram-logistic": (A, {}),
    "conditional-lstm": (A, SMALL | {"width": 16}),
    "conditional-lstm alone": (A, SMALL | {"encoder": None, "encoding": "independent"}),
    "conditional-lstm weak": (B, SMALL | {"encoding": "conditional", "weak_labels": True}),
    "stance-stack": (A, {"encoder": "", "sentiment": "", "entailment": None}),
    "stance-stack weak": (B, {"encoder": "", "sentiment": "", "entailment": None}),
    "maximum-entropy": (THREADS, {"encoder": "", "penalty": 0.1}),
    "hawkes": (THREADS, {}),
    "crf": (THREADS, {"encoder": "", "penalty": 0.1}),
    "crf linear": (THREADS, {"encoder": "", "penalty": 0.1, "structure": "linear"}),
    "branch-lstm": (THREADS, SMALL | {"epochs": 12}),
    "thread-stack": (THREADS, {"encoder": "", "penalty": 0.1}),
    "positive-unlabelled": (PHEME, NEURAL | {"epochs": 10}),
    "domain-experts": (PHEME, SMALL | {"adversary": 0.1}),
    "domain-experts tuned": (PHEME, SMALL | {"mixing": "tuned-mean"}),
    "domain-experts classifier": (PHEME, SMALL | {"mixing": "domain-classifier"}),
    "domain-experts layers": (PHEME, SMALL | {"mixing": "none", "tuned_layers": 1}),
    "subspace-alignment": (IN_TIME, {"encoder": "", "penalty": 0.01}),
    "subspace-alignment none": (IN_TIME, {"encoder": "", "labels": 0, "penalty": 0.01}),
    "self-training": (IN_TIME, {"encoder": ""}),
    "multi-task": (A, SMALL | {"tasks": f"{THREADS},{LIAR}", "transfer": True}),
    "hybrid-cnn": (LIAR, NEURAL | {"width": 16, "filters": 8}),
    "rating-stack": (LIAR, {"encoder": ""}),
    "expected-overlap": (EXTRACTS, {"trees": 10}),
    "explainer": (EXTRACTS, SMALL | {"joint": True, "picks": 1}),
}


def made_up_rows(task, split, count=180):
    random, at = np.random.default_rng([*split.encode(), *task.name.encode()]), np.arange(count)
    labels = task.rules.labels.get("", ["false", "true"])
    codes = random.integers(len(labels), size=count)
    texts = [
        f"{CUES[code]} {CUES[code]} {split}{n} {task.name[-4:]}" for n, code in enumerate(codes)
    ]
    names = [labels[code] for code in codes]
    fold = at % 3 if split == "test" else np.where(at < 120, -1, at % 3)
    return pl.DataFrame(
        {
            "id": [f"{split}{n}" for n in at],
            "text": texts,
            "label": names,
            "verdict": names,
            "fold": fold,
            "position": at % 6,
            "sentences": [random.permutation([f"we confirm {t}", *CUES]).tolist() for t in texts],
        }
    ).with_columns(
        pl.lit(None, pl.String).alias(name) for name in ("job", "state", "party", "context")
    ).with_columns(
        claim="text",
        reference="we confirm " + pl.col("text"),
        target=pl.lit("another" if task.name == B and split in ("test", "weak") else "taxes"),
        speaker=pl.lit("a-speaker"),
        subjects=["taxes"],
        domain=pl.col("fold").cast(pl.String),
        shot=pl.lit(1 if split == "train" else None, pl.Int64),
        thread=pl.format(split + "{}", pl.int_range(pl.len()) // 6),
        parent=pl.when(pl.col("position") > 0).then((pl.col("position") - 1) // 2),
        seconds=60 * pl.col("position"),
        has_media=False,
    )  # fmt: skip


@pytest.fixture(scope="module", autouse=True)
def made_up_tasks():
    """The real declarations, under their own names, on made-up rows."""
    tasks = {}
    for name in (A, B, THREADS, PHEME, IN_TIME, LIAR, EXTRACTS):
        task = find_task(name)
        splits = {split: made_up_rows(task, split) for split in task.dataset.fingerprints}
        dataset = replace(
            task.dataset,
            name=f"made-up-{task.dataset.name}",
            features={c: c for c in ("id", "fold", *task.inputs, *task.answers, "text")},
            read=lambda _, splits=splits: splits,
            fingerprints={},
            bundled=Path(__file__),
            audited=(),
        )
        tasks[name] = replace(task, dataset=dataset, pin="")
    real = type(TASKS).__getitem__
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            type(TASKS), "__getitem__", lambda self, key: tasks.get(key) or real(self, key)
        )
        yield


@pytest.mark.parametrize("case", CASES)
def test_model(case, tiny_encoder):
    (task, settings), model = CASES[case], case.split()[0]
    settings = {key: tiny_encoder if value == "" else value for key, value in settings.items()}
    run = seqbench.run(task, model, settings=settings, save="model")
    assert seqbench.compare(task, run, seqbench.run(task, "chance")).pairs[0].difference > 0.25
    inputs, column = seqbench.inputs(task), run.predictions.columns[1]
    inputs.reverse().write_csv("own.csv") if task in (
        A,
        THREADS,
    ) else inputs.reverse().write_parquet("own.csv")
    loaded = seqbench.predict("model", "own.csv", explain=task == EXTRACTS).reverse()
    if "fold" in inputs:  # the model that is saved is one more, fitted on all
        assert (loaded[column] == run.predictions[column]).mean() > 0.8
    else:
        assert loaded[column].equals(run.predictions[column])
    if task == EXTRACTS:
        assert loaded["explanation"].str.contains("we confirm").mean() > 0.9
    if model == "explainer":
        assert (loaded["verdict"] == find_task(task).scan("test").collect()["verdict"]).mean() > 0.8
    if model == "multi-task":
        table = seqbench.analyse("labels", "model", plot="labels.png")[
            "Each label's nearest in another set"
        ]
        # Each task's first label was planted with the same word, and so on.
        assert table.filter(label="FAVOR")["nearest"].item() in ("support", "pants-fire")
        assert table.filter(label="AGAINST")["nearest"].item() in ("deny", "false")


@pytest.mark.parametrize(
    ("base", "model", "more"),
    [
        (THREADS, "hawkes", ""),
        (PHEME, "ngram-logistic", ""),
        (A, "ngram-logistic", 'labels = ["a", "b", "c"]'),
    ],
)
def test_a_spreadsheet_of_ones_own(base, model, more, write):
    rows = made_up_rows(find_task(base), "test").drop("fold", "reference").with_columns(depth=0)
    if more:
        rows = rows.with_columns(pl.col("label").replace(["FAVOR", "AGAINST", "NONE"], list("abc")))
    rows.select(~pl.selectors.nested()).write_csv("rows.csv")
    task = write("task.toml", f'name = "my/own"\nbase = "{base}"\nfiles = "rows.csv"\n{more}')
    assert seqbench.evaluate(task, seqbench.run(task, model))["macro_f1"] > 0.9
    if base == PHEME:
        assert seqbench.inputs(task)["fold", "domain"].n_unique() == 3


def test_the_starter_for_extracts():
    seqbench.check_model(EXTRACTS, f"{seqbench.new('mine', task=EXTRACTS)}:MyModel")


def test_cues_know_a_tweets_source_and_parent():
    rows = seqbench.inputs(THREADS).head(12).sample(fraction=1, shuffle=True, seed=0)
    meanings = np.random.default_rng(0).normal(size=(12, 3))
    at = {key: row for row, key in enumerate(rows["thread", "position"].rows())}
    cues = cue_features(rows, meanings)
    assert cues.shape[1] == CUE_COUNT
    for own, (thread, parent), found in zip(
        meanings, rows["thread", "parent"].rows(), cues, strict=True
    ):
        others = [0, 0] if parent is None else [own @ meanings[at[thread, p]] for p in (0, parent)]
        assert found[-5:-1] == pytest.approx(
            np.array([parent is None, parent == 0, *others], float)
        )


def test_sum_product_against_enumeration():
    random, parent = np.random.default_rng(0), np.array([3, -1, 1, 1, 3, -1])
    own, moves = random.normal(size=(6, 3)), random.normal(size=(3, 3))
    every, replies = np.array(list(product(range(3), repeat=6))), parent >= 0
    above, below = every[:, parent[replies]], every[:, replies]
    scores = own[np.arange(6), every].sum(1) + moves[above, below].sum(1)
    shares, counts = np.exp(scores - logsumexp(scores)), np.zeros((3, 3))
    np.add.at(counts, (above, below), shares[:, None])
    partition, chances, found = Forest(parent).marginals(own, moves)
    assert partition == pytest.approx(logsumexp(scores))
    assert chances == pytest.approx(np.einsum("e,enl->nl", shares, np.eye(3)[every]))
    assert found == pytest.approx(counts)


def test_em_finds_the_likeliest_hawkes_process():
    random = np.random.default_rng(0)
    bursts = random.uniform(0, 30, 12)[:, None] + random.exponential(0.4, (12, 4))
    hours, labels = np.sort(bursts.ravel()), random.integers(2, size=48)
    gaps = hours[:, None] - hours

    def unlikeliness(logs):
        base, influence = np.exp(logs[:2]), np.exp(logs[2:]).reshape(2, 2)
        kernel = np.where(gaps > 0, 2 * np.exp(-2 * gaps.clip(0)), 0)
        rates = base[labels] + (kernel * influence[labels][:, labels].T).sum(1)
        expected = (1 - np.exp(-2 * (hours[-1] - hours))) @ influence[labels].sum(1)
        return base.sum() * np.ptp(hours) + expected - np.log(rates).sum()

    base, influence = fit_hawkes([(np.arange(48), hours)], np.eye(2)[labels], 2, 2000)
    best = np.exp(minimize(unlikeliness, np.zeros(6)).x)
    assert [*base, *influence.ravel()] == pytest.approx(best, abs=2e-3)


def test_alignment_undoes_a_shift_and_keeps_to_the_targets_subspace():
    random = np.random.default_rng(0)
    flat = random.normal(size=(50, 2)) @ random.normal(size=(2, 5))
    assert aligned(flat, flat + 3, 2) == pytest.approx(flat + 3)
    assert (
        np.linalg.matrix_rank(np.vstack([flat, aligned(random.normal(size=(50, 5)), flat, 2)])) == 2
    )


def test_the_adversarys_gradient_is_turned_round():
    hidden = torch.tensor([1.0, 2.0], requires_grad=True)
    (reversed_gradient(hidden, 0.5) ** 2).sum().backward()
    assert hidden.grad.tolist() == [-1, -2]
