"""The language model against transformers' own loss and decoding, and the study round it."""

import math

import numpy as np
import polars as pl
import pytest
import torch
import transformers
from scipy.stats import bootstrap

import seqbench
from seqbench.analyses.generate.articles import held_apart, read_articles
from seqbench.analyses.generate.perplexity import PERPLEXITY, RATIOS, per_token
from seqbench.analyses.generate.writing import GENERATED, MARK, copied_shares, prompt
from seqbench.baselines.model import Context
from seqbench.baselines.neural.language_model import LanguageModel
from seqbench.benchmarks.catalogue import find_task

PAIRS = [("a long prompt\n", "short"), ("", "far more than is kept"), ("b\n", "<|endoftext|>")]


@pytest.fixture
def model(tiny_language_model):
    return LanguageModel(tiny_language_model, most_tokens=16)


def test_losses_are_those_of_transformers(model):
    totals, tokens = model.losses(PAIRS)
    assert tokens.tolist() == [6, 16, 14]
    for (start, rest), total, count in zip(PAIRS, totals, tokens, strict=True):
        spelled = model.tokenizer.encode(start + rest, split_special_tokens=True)
        ids = torch.tensor([[0, *spelled, 0][: 1 + len(start) + count]])
        labels = ids.where(torch.arange(ids.shape[1]) > len(start), -100)
        assert total / count == pytest.approx(model.network(ids, labels=labels).loss.item(), 1e-5)
    assert model.perplexity(PAIRS) == pytest.approx(math.exp(totals.sum() / 36))


def test_only_the_top_layers_change(model):
    before = {name: weights.clone() for name, weights in model.network.named_parameters()}
    model.fine_tune(PAIRS, Context(find_task("custom/labels")), layers=1)
    changed = {n for n, weights in model.network.named_parameters() if (weights != before[n]).any()}
    assert changed == {name for name in before if ".h.1." in name or ".ln_f." in name}


def test_sampling_repeats_and_ignores_padding(model):
    prompts = [start for start, _ in PAIRS]
    assert model.sample(prompts, 1) == model.sample(prompts, 1) != model.sample(prompts, 2)
    assert model.sample(prompts, top_k=1) == [model.sample([one], top_k=1)[0] for one in prompts]


def test_other_models_and_sizes_are_refused(tiny_language_model, tmp_path):
    config = transformers.BertConfig(
        vocab_size=9, hidden_size=4, num_hidden_layers=1, num_attention_heads=1
    )
    transformers.BertModel(config).save_pretrained(tmp_path / "bert")
    with pytest.raises(seqbench.InputError, match="not a causal"):
        LanguageModel(str(tmp_path / "bert"))
    with pytest.raises(seqbench.InputError, match="1 to 63 tokens"):
        LanguageModel(tiny_language_model, 64)
    assert LanguageModel(tiny_language_model, 63).perplexity([("x" * 999, "y" * 999)]) > 1


def test_the_interval_is_close_to_a_bootstrap():
    dice = np.random.default_rng(0)
    tokens = dice.integers(5, 100, 300)
    losses = tokens * dice.normal(3, 0.5, 300)
    theirs = bootstrap(
        (losses, tokens), lambda a, b, axis: np.exp(a.sum(axis) / b.sum(axis)), paired=True, rng=0
    )
    assert per_token(losses, tokens)[1:] == pytest.approx(theirs.confidence_interval, rel=0.005)


def test_copies_are_counted():
    source = "one two three four five six seven eight nine"
    assert copied_shares([f"{source.upper()}, ten eleven", "one two"], [source]) == [0.5, None]


def test_held_out_articles_repeat_nothing():
    rows = [(f"h{at}", f"body {at}", "Train" if at < 5 else "test") for at in range(10)]
    rows += [("H 1!", "new", "test"), ("new", "Body, 2", "test"), ("blank", " ", "test")]
    read, blank = read_articles(pl.DataFrame(rows, ["Title", "Text", "split"], orient="row"))
    assert (blank, set(held_apart(read)[2]["headline"])) == (1, {f"h{at}" for at in range(5, 10)})
    with pytest.raises(seqbench.InputError, match="Each side needs 5"):
        held_apart(read.head(7))


def test_the_study_learns_saves_and_marks(cli, write, tiny_language_model, tmp_path):
    # The headline's last letter says what the body repeats.
    articles = [(f"{at} {'xz'[at % 2]}", f"{'xz'[at % 2] * 9} {at}") for at in range(200)]
    rows = pl.DataFrame(articles, ["headline", "body"], orient="row")
    rows.write_csv("articles.csv")
    words = "analyse", "generate", "--tokens", 6, "--temperature", 0.05, "--json"
    found = cli(
        *(*words, "articles.csv", "--model", tiny_language_model, "--learning-rate", 0.01),
        *("--epochs", 5, "--save", "tuned", "--plot", "a.svg", "-o", "a.jsonl"),
    )["tables"]
    assert [ratio["high"] < 0.95 for ratio in found[RATIOS]] == [True, True]
    assert "Tuned perplexity" in (tmp_path / "a.svg").read_text()
    assert pl.read_ndjson("a.jsonl")["generated"].str.starts_with(MARK).sum() == 3
    held = held_apart(read_articles(rows)[0])[2]
    pairs = [(prompt(headline), body) for headline, body in held["headline", "body"].rows()]
    for folder, row in zip((tiny_language_model, "tuned"), found[PERPLEXITY], strict=False):
        again = LanguageModel(str(tmp_path / folder), 6).perplexity(pairs)
        assert again == pytest.approx(row["perplexity"], rel=1e-4)
    words = *words, "--no-tune", "--model", tmp_path / "tuned"
    written = cli(*words, "--headline", "77 x", "--headlines", write("h.txt", "78 z\n\n"))
    texts = [row["generated"] for row in written["tables"][GENERATED]]
    assert texts == [f"{MARK} xxxxxx", f"{MARK} zzzzzz"]
    assert "Give headlines" in cli(*words, status=2)
    assert "not empty" in cli("analyse", "generate", "--save", "tuned", status=2)
    assert "elsewhere" in cli("analyse", "generate", "--save", "b", "-o", "b/a.csv", status=2)
