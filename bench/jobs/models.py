"""Fitting, saving and sharing a model, on a task of one's own."""

import seqbench
from bench.jobs import servers, tables
from bench.jobs.data import download, upload
from bench.jobs.job import Job, Peer

MODEL, TEXTS = "ngram-logistic", 2_000


def write_model(rows):
    tables.write_text_task(rows)
    seqbench.run("task.toml", MODEL, output="mine.csv", save="model")


def write_new_texts(rows):
    write_model(TEXTS)
    tables.labelled_texts(rows).drop("label").write_csv("new.csv")


def write_entry(rows):
    write_model(rows)
    seqbench.submit("task.toml", "mine.csv", name="mine", board="board")


def write_to_hub(rows):
    write_model(rows)
    seqbench.push_model("model", repo := f"lab/model-{rows}")
    return {"repo": repo}


JOBS = [
    Job("demo", "demo", lambda: seqbench.demo()),
    Job("models", "models", lambda: seqbench.models()),
    Job("new", "new mine", lambda: seqbench.new("mine")),
    Job(
        "inputs, from a sheet",
        "inputs task.toml -o inputs.csv",
        lambda: seqbench.inputs("task.toml"),
        tables.write_text_task,
        20_000,
        "texts",
    ),
    Job(
        f"run {MODEL}",
        f"run task.toml {MODEL} -o mine.csv --save model",
        lambda: seqbench.run("task.toml", MODEL, output="mine.csv", save="model"),
        tables.write_text_task,
        TEXTS,
        "texts",
    ),
    Job(
        "predict",
        "predict model new.csv -o out.csv",
        lambda: seqbench.predict("model", "new.csv", output="out.csv"),
        write_new_texts,
        TEXTS,
        "texts",
    ),
    Job(
        "reproduce",
        "reproduce task.toml mine --board board",
        lambda: seqbench.reproduce("task.toml", "mine", board="board"),
        write_entry,
        TEXTS // 4,
        "texts",
    ),
    Job(
        "model push",
        "model push model --repo lab/new",
        lambda: seqbench.push_model("model", "lab/new"),
        write_model,
        TEXTS // 4,
        "texts learned",
        Peer("huggingface_hub", lambda: upload("model", "model")),
        servers.empty_hub,
    ),
    Job(
        "model pull",
        "model pull {repo}",
        lambda repo: seqbench.pull_model(repo),
        write_to_hub,
        TEXTS // 4,
        "texts learned",
        Peer("huggingface_hub, verified", lambda repo: download(repo, "model")),
    ),
]
