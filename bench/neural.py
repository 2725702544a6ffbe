"""The neural layer beside plain loops, on real text: python -m bench.neural.

It needs the MultiFC and CLEF-2019 data, and the small encoder from the Hub.
"""

import os
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
import polars as pl
import torch
from tabulate import tabulate
from transformers import AutoModel, AutoTokenizer

import seqbench
from seqbench.baselines.claims.evidence_stack import EvidenceStack
from seqbench.baselines.claims.evidence_stack import Settings as StackSettings
from seqbench.baselines.claims.fields import snippet_texts
from seqbench.baselines.debates import attention_training
from seqbench.baselines.debates.attention_lstm import Settings
from seqbench.baselines.debates.dependencies import sentence_words
from seqbench.baselines.model import Context
from seqbench.baselines.neural.checkpoint import checkpoint_folder
from seqbench.baselines.neural.encoder import SMALL_ENCODER, TextEncoder
from seqbench.baselines.neural.training import seeded, train
from seqbench.baselines.neural.words import vocabulary_of
from seqbench.baselines.saving import save_model
from seqbench.benchmarks.catalogue import find_task

CLAIMS_PREDICTED, CLAIMS_FITTED = 150, 600


def timed(call):
    started = time.perf_counter()
    result = call()
    return time.perf_counter() - started, result


@contextmanager
def empty_cache():
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, SEQBENCH_HOME=home):
        yield


@torch.inference_mode()
def plain_encode(texts):
    folder = checkpoint_folder(SMALL_ENCODER)
    tokenizer, model, vectors = (
        AutoTokenizer.from_pretrained(folder),
        AutoModel.from_pretrained(folder),
        [],
    )
    for start in range(0, len(texts), 32):
        batch = tokenizer(
            texts[start : start + 32],
            padding=True,
            truncation=True,
            max_length=128,
            return_tensors="pt",
        )
        states = model(**batch).last_hidden_state * batch["attention_mask"][..., None]
        vectors.append(torch.nn.functional.normalize(states.sum(1)))
    return torch.cat(vectors).numpy()


def encoding():
    task = find_task("claims/multifc")
    claims = seqbench.inputs(task, "dev", labelled=True).filter(site="pomt").head(CLAIMS_PREDICTED)
    texts = [*claims["claim"], *claims.select(snippet_texts()).to_series().explode()]
    rows = seqbench.inputs(task, "train").filter(site="pomt").head(CLAIMS_FITTED)
    model = EvidenceStack(StackSettings(), Context(task))
    model.fit(rows, rows.clear())
    plain_encode(texts[:8])  # neither side pays for the imports
    theirs, expected = timed(lambda: plain_encode(texts))
    with empty_cache():
        ours, vectors = timed(lambda: TextEncoder().encode(texts).astype(np.float32))
    with empty_cache(), tempfile.TemporaryDirectory() as saved:
        save_model(model, "evidence-stack", claims.select(task.inputs), Path(saved))
        predicting, labels = timed(lambda: seqbench.predict(saved, claims)["label"])
    with mock.patch.object(TextEncoder, "encode", return_value=expected):
        plain_labels = model.predict(claims)
    score, count = model.context.scorer(claims), len(claims)
    gaps = np.abs(vectors[:count] @ vectors[count:].T - expected[:count] @ expected[count:].T)
    print(
        f"Claim-snippet cosines differ by {gaps.mean():.4f} on average and "
        f"{gaps.max():.4f} at most.\n"
        f"Macro-F1 is {score(labels):.4f}, and {score(plain_labels):.4f} with the plain loop's "
        f"vectors; {(labels != plain_labels).sum()} of {count} labels differ.\n"
    )
    return [
        [f"Encode {len(texts):,} texts", ours, theirs],
        [f"`predict` {count} claims", predicting, theirs],
    ]


def training():
    task, settings = find_task("debates/clef2019"), Settings(dependencies=False)
    rows = seqbench.inputs(task, "train").select(pl.col("text").str.to_lowercase(), "label")
    learned = {"words": vocabulary_of(sentence_words(rows["text"]), 15_000), "labels": 0}
    sentences = attention_training.Sentences(rows["text"], settings, learned["words"])
    labels = rows["label"].to_numpy()

    def network():
        return seeded(lambda: attention_training.build_network(settings, learned), 0)

    def our_epoch(network):
        stage = attention_training.stage("bench", network, sentences, labels, settings)
        train(network, replace(stage, epochs=1), Context(task))

    def plain_epoch(network):
        optimiser = torch.optim.AdamW(network.parameters(), settings.learning_rate)
        for batch in torch.randperm(len(labels)).split(settings.batch_size):
            odds = sentences.odds(network, batch.numpy())  # padded to the batch's longest
            loss = torch.nn.functional.binary_cross_entropy_with_logits(
                odds, torch.tensor(labels[batch]).to(odds)
            )
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()

    times = [
        min(timed(partial(epoch, network()))[0] for _ in range(3))
        for epoch in (our_epoch, plain_epoch)
    ]
    return [[f"Train an epoch of {len(labels):,} sentences", *times]]


if __name__ == "__main__":
    table = [[*row, row[2] / row[1]] for row in encoding() + training()]
    print(
        tabulate(
            table,
            ["Work", "s", "Plain loop, s", "Ratio"],
            "pipe",
            floatfmt=["", ".2f", ".2f", ".1f"],
        )
    )
