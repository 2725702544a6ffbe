import random
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import scipy.stats
import torch

import seqbench
from seqbench import InputError
from seqbench.analyses.saliency import properties
from seqbench.analyses.saliency.classifiers import Texts
from seqbench.analyses.saliency.explainers import explained
from seqbench.analyses.saliency.networks import NETWORKS, Classifier, Pretrained
from seqbench.analyses.saliency.texts import marked_words
from tests.factcheck.stand_ins import FILLERS, encoder

TEXTS = Texts(
    np.array([[2, 3, 4, 0], [5, 2, 0, 0], [3, 6, 5, 4]], np.int32),
    np.array([3, 2, 4]),
    np.array([0, 1, 2]),
)
EVERY_LABEL = np.tile([0, 1, 2], (3, 1))


def planted(count):
    """One word of each text gives its label."""
    draw, rows = random.Random(0), []
    for _ in range(count):
        words, key = draw.sample(FILLERS[:12], draw.choice([4, 5])), draw.choice(["good", "bad"])
        words.insert(draw.randrange(len(words)), key)
        rows.append({"Text": " ".join(words), "Sentiment": key.upper(), "selected_text": key})
    return pl.DataFrame(rows)


class Sum(Classifier):
    def layers(self, vectors):
        return [vectors.sum(1)]


@pytest.mark.parametrize(
    ("name", "scale", "error"),
    [
        ("occlusion", 1, 1e-5),
        ("shapley", 1, 1e-5),
        ("input-x-gradient-mean", 64, 1e-5),
        ("lime", 1, 0.03),
    ],
)
def test_explainers_recover_a_linear_models_terms(name, scale, error):
    torch.manual_seed(0)
    network = Sum("abcde", 3).eval().requires_grad_(False)
    terms = (network.embedding.weight @ network.head[1].weight.T).numpy()[TEXTS.words]
    expected = (terms * TEXTS.present[..., None]).transpose(0, 2, 1)
    assert scale * explained(name, network, TEXTS, EVERY_LABEL, 0) == pytest.approx(
        expected, abs=error
    )
    gold = explained(name, network, TEXTS, TEXTS.labels[:, None], 0)[:, 0]
    assert scale * gold == pytest.approx(properties.of_label(expected, TEXTS.labels), abs=error)


@pytest.mark.parametrize("name", NETWORKS)
def test_guided_backpropagation_finds_each_networks_relus(name):
    torch.manual_seed(0)
    network = NETWORKS[name]("abcde", 3).eval().requires_grad_(False)
    plain, guided = (
        explained(f"{method}-l2", network, TEXTS, EVERY_LABEL, 0)
        for method in ("saliency", "guided-backprop")
    )
    assert not np.allclose(plain, guided, rtol=1e-3)


def test_a_pretrained_transformer_starts_from_its_own_vectors():
    network = Pretrained(["red", "blue"], 2, encoder(layers=1)).eval()
    own = network.transformer(input_ids=torch.tensor([[25, 26]])).last_hidden_state.mean(1)
    assert torch.allclose(network.layers(network.embedding(torch.tensor([[2, 3]])))[-1], own)


def test_rationales_that_end_within_words():
    assert marked_words("Saddle, so sad!", "sad")["marked"] == [False, False, True, False]
    assert marked_words("I don`t like it", "n`t lik")["marked"] == [False, True, True, False]


def test_agreement_and_faithfulness_by_hand():
    weights = np.array([[3.0, 1, 2, 0], [-1, -2, 0, 0], [1, 2, 3, 4]])
    marked = [[True, True, False], [False, True], [True] * 4]
    assert properties.human_agreement(weights, marked) == pytest.approx(
        ((1 + 2 / 3) / 2 + 1 / 2) / 2
    )
    # The first word of the second text is its weightiest, though padding weighs more. It goes
    # once the share masked passes a quarter.
    area = properties.faithfulness(weights, TEXTS, lambda kept: kept[1, 0])
    assert area == pytest.approx(0.25)


def test_confidence_is_read_off_weights_that_hold_it():
    random = np.random.default_rng(0)
    sure, weights = random.uniform(0.5, 1, 100), np.zeros((100, 2, 3))
    weights[:, 1, 0], logits = sure, np.log(np.column_stack([1 - sure, sure]))
    assert properties.confidence_error(weights, logits) < 1e-9
    assert properties.confidence_error(random.permutation(weights), logits) > 0.1


def test_consistencies_by_brute_force():
    random = np.random.default_rng(0)
    words = np.array([random.permutation(9)[:4] + 2 for _ in range(8)], np.int32)
    texts = Texts(words, np.full(8, 4), np.zeros(8, int))
    weights, layers = random.random((3, 8, 4)), random.random((3, 2, 8, 5))
    within, shown = [], []
    for a, b in zip(*(pairs := properties.text_pairs(texts, 0)), strict=True):
        one, other = (dict(zip(words[at], weights[0, at], strict=True)) for at in (a, b))
        shown.append(np.mean([abs(one.get(w, 0) - other.get(w, 0)) for w in one | other]))
        within.append(abs(layers[0, :, a] - layers[0, :, b]).mean())
    found = properties.dataset_consistency(weights[0], layers[0], texts, pairs)
    assert found == pytest.approx(scipy.stats.spearmanr(within, shown).statistic)
    models = [(0, 1), (0, 2), (1, 2)]
    within = [abs(layers[a, :, t] - layers[b, :, t]).mean() for a, b in models for t in range(8)]
    shown = [abs(weights[a, t] - weights[b, t]).mean() for a, b in models for t in range(8)]
    found = properties.rationale_consistency(weights, layers, texts)
    assert found == pytest.approx(scipy.stats.spearmanr(within, shown).statistic)


def test_explainers_find_the_planted_word_and_the_control_does_not():
    options = {"network": "cnn", "explainer": "occlusion", "texts": 40, "seeds": 1}
    found = seqbench.analyse("saliency", planted(300), **options, plot="s.png")
    assert found["Classifiers"]["macro_f1"][0] == 1
    occlusion, control = found["Properties"].to_dicts()
    assert occlusion["agreement"] > 0.95 > 0.6 > control["agreement"]
    assert occlusion["faithfulness"] < control["faithfulness"] - 0.1
    assert Path("s.png").stat().st_size


@pytest.mark.parametrize(
    ("change", "options", "complaint"),
    [
        ({"selected_text": pl.lit("absent")}, {}, "not in its text"),
        ({"Sentiment": pl.lit("one")}, {}, "1 label"),
        ({"split": pl.lit("train")}, {}, "0 in test"),
        ({}, {"explainer": "magic"}, "--explainer must be"),
        ({}, {"texts": 5}, "--texts"),
    ],
)
def test_bad_input(change, options, complaint):
    with pytest.raises(InputError, match=complaint):
        seqbench.analyse("saliency", planted(200).with_columns(**change), **options)
