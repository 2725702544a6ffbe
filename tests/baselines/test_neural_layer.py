import shutil
import signal
import subprocess
import sys

import numpy as np
import pytest
import torch
import transformers

import seqbench
from seqbench.baselines.model import Context
from seqbench.baselines.neural.encoder import TextEncoder
from seqbench.baselines.neural.layers import BiLstm
from seqbench.baselines.neural.training import Stage, train
from seqbench.benchmarks.catalogue import find_task

TEXTS = ["thank you", "we love the market and the bridge and the tram", "", "thank  you\n"]


def test_encoder_against_transformers_one_text_at_a_time(tiny_encoder, empty_home):
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_encoder)
    model = transformers.AutoModel.from_pretrained(tiny_encoder)
    means = torch.cat(
        [model(**tokenizer(text, return_tensors="pt")).last_hidden_state.mean(1) for text in TEXTS]
    )
    expected = torch.nn.functional.normalize(means).detach().numpy()
    assert np.abs(TextEncoder(tiny_encoder).encode(TEXTS) - expected).max() < 0.01


def test_each_text_is_encoded_once_and_a_damaged_cache_heals(tiny_encoder, empty_home, monkeypatch):
    first = TextEncoder(tiny_encoder).encode(TEXTS)
    encoder, computed = TextEncoder(tiny_encoder), []
    compute = encoder._compute
    monkeypatch.setattr(encoder, "_compute", lambda texts: computed.extend(texts) or compute(texts))
    assert np.array_equal(encoder.encode(["new", *TEXTS[::-1]])[:0:-1], first)
    assert computed == ["new"]
    for shard in empty_home.rglob("*.safetensors"):
        shard.write_bytes(b"cut short")
    assert np.array_equal(encoder.encode(TEXTS), first)


def test_a_changed_or_absent_encoder_is_refused(tiny_encoder):
    copy = shutil.copytree(tiny_encoder, "changed")
    transformers.AutoModel.from_config(
        transformers.AutoConfig.from_pretrained(copy)
    ).save_pretrained(copy)
    with pytest.raises(seqbench.InputError, match="has changed"):
        TextEncoder(copy, TextEncoder(tiny_encoder).digest)
    with pytest.raises(seqbench.InputError, match="neither a folder nor a model"):
        TextEncoder("./no/such/folder")


def test_bilstm_against_torchs_on_rows_with_no_padding():
    torch.manual_seed(0)
    ours, theirs = BiLstm(4, 3), torch.nn.LSTM(4, 3, batch_first=True, bidirectional=True)
    theirs.load_state_dict(
        ours.rightwards.state_dict()
        | {f"{k}_reverse": v for k, v in ours.leftwards.state_dict().items()}
    )
    vectors, lengths = torch.randn(3, 6, 4), torch.tensor([6, 2, 1])
    found = ours(vectors, torch.arange(6) < lengths[:, None])
    for row, length, pooled in zip(vectors, lengths, found, strict=True):
        torch.testing.assert_close(pooled, theirs(row[:length])[0].amax(0).relu())


def test_early_stopping_keeps_the_best_epoch():
    network, scores, weights = torch.nn.Linear(1, 1), [1, 3, 2, 2, 9], []

    def dev_score():
        weights.append(network.weight.item())
        return scores[len(weights) - 1]

    stage = Stage(
        "test", lambda _: [0], lambda _: network.weight.sum(), 5, 0.1, dev_score, patience=2
    )
    train(network, stage, Context(find_task("custom/scores")))
    assert (len(set(weights)), network.weight.item()) == (4, weights[1])


def test_training_leaves_the_callers_generator_alone():
    network = torch.nn.Sequential(torch.nn.Linear(1, 4), torch.nn.Dropout())
    stage = Stage("test", lambda _: [0, 1], lambda _: network(torch.ones(1)).sum(), 1, 0.1)
    before = torch.get_rng_state()
    train(network, stage, Context(find_task("custom/scores")))
    assert torch.get_rng_state().equal(before)


KILLED = """
import itertools, os, seqbench, torch
from seqbench.baselines.neural import training
training.CHECKPOINT_EVERY_SECONDS, steps, step = 0, itertools.count(), torch.optim.AdamW.step
torch.optim.AdamW.step = lambda self: os.kill(os.getpid(), 9) if next(steps) == 12 else step(self)
seqbench.run("demo/debates", "attention-lstm", settings={})
"""


def test_a_killed_run_goes_on_and_ends_the_same(capsys):
    settings = {"dependencies": False, "speech_vectors": False, "width": 8, "batch_size": 32}
    whole = seqbench.run("demo/debates", "attention-lstm", settings=settings).predictions
    assert (
        subprocess.run([sys.executable, "-c", KILLED.format(settings)]).returncode
        == -signal.SIGKILL
    )
    capsys.readouterr()
    assert seqbench.run("demo/debates", "attention-lstm", settings=settings).predictions.equals(
        whole
    )
    assert "resuming after 1 epochs and 4 steps" in capsys.readouterr().err
    assert not seqbench.run(
        "demo/debates", "attention-lstm", settings=settings, seed=1
    ).predictions.equals(whole)
