"""Commands whose cost is a neural model's. Tiny stand-ins show how the rest of each grows."""

import shutil
from functools import cache
from pathlib import Path
lazy from tempfile import TemporaryDirectory

lazy import polars as pl

import seqbench
from bench.jobs import tables
from bench.jobs.job import Job
from bench.jobs.studies import study
lazy from tests.factcheck import stand_ins

MODELS = {"model": "entailment", "encoder": "encoder"}


def write_models():
    shutil.copytree(stand_ins.entailment_model(), "entailment")
    shutil.copytree(stand_ins.encoder(), "encoder")
    shutil.copytree(stand_ins.language_model(), "writer")


def said(count, words):
    return tables.sentences(count, words, stand_ins.FILLERS)


def write_claims(count):
    write_models()
    claim, kind = pl.col("claim"), pl.int_range(pl.len()) % 2
    verb = kind.replace_strict([0, 1], ["confirms", "denies"])
    pl.DataFrame({"claim": said(count, 8), "reduced": said(count, 12)}).with_columns(
        evidence=pl.format("audit {} {}. {}.", verb, claim, "reduced"),
        label=kind.replace_strict([0, 1], ["supported", "refuted"]),
    ).write_csv("claims.csv")


@cache
def fitted_cache():
    """With the ranker and the verdict step, which are fitted once on a machine."""
    Path("debate.txt").write_text("We said so.")
    seqbench.factcheck("debate.txt", evidence={"text": ["We said so."]}, **MODELS)
    shutil.copytree("home", (kept := TemporaryDirectory()).name, dirs_exist_ok=True)
    return kept


def write_fitted(count):
    write_claims(count)
    shutil.copytree(fitted_cache().name, "home", dirs_exist_ok=True)
    pl.DataFrame({"text": said(10 * count, 30)}).write_parquet("evidence.parquet")
    Path("debate.txt").write_text("\n".join(said(count, 12).str.to_titlecase() + "."))


def write_articles(count):
    write_models()
    pl.DataFrame({"headline": said(count, 8), "body": said(count, 80)}).write_csv("articles.csv")


def write_label_space(labels):
    write_models()
    tables.write_text_task(60 * labels, labels, vocabulary=stand_ins.FILLERS * 10)
    settings = {"encoder": "encoder", "tasks": "stance/rumoureval2017", "epochs": 1}
    seqbench.run("task.toml", "multi-task", settings=settings, save="model")


JOBS = [
    Job(
        "factcheck",
        "factcheck debate.txt --evidence evidence.parquet --model entailment --encoder encoder",
        lambda: seqbench.factcheck("debate.txt", evidence="evidence.parquet", **MODELS),
        write_fitted,
        1_500,
        "sentences, 10 documents each",
    ),
    study("verdicts", "claims.csv", write_fitted, 500, "claims", **MODELS),
    study("sufficiency", "claims.csv", write_claims, 1_000, "claims", model="entailment"),
    study(
        "triggers",
        "claims.csv",
        write_claims,
        300,
        "claims",
        **dict.fromkeys(("model", "guide", "judge"), "entailment"),
        writer="writer",
        written=3,
    ),
    study(
        "saliency",
        "texts.csv",
        lambda rows: tables.labelled_texts(rows, words=12).write_csv("texts.csv"),
        300,
        "texts",
        network="cnn",
        texts=20,
        seeds=1,
    ),
    study(
        "generate",
        "articles.csv",
        write_articles,
        300,
        "articles",
        model="writer",
        train=10**6,
        tokens=48,
    ),
    study("labels", "model", write_label_space, 10, "labels"),
]
