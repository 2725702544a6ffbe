"""The parts of the verdict step, and its measurement."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest
import transformers
from sklearn.calibration import calibration_curve
from sklearn.metrics import accuracy_score, brier_score_loss, f1_score

import seqbench
from seqbench import InputError
from seqbench.analyses.verdicts import measures, study
from seqbench.baselines.factcheck import examples
from seqbench.baselines.factcheck.index import passages
from seqbench.baselines.factcheck.labels import NOT_ENOUGH, TRUTHS
from seqbench.baselines.factcheck.stances import Reader
from seqbench.baselines.factcheck.verdict import VerdictModel
from seqbench.baselines.factcheck.wording import only_repeats, stated_ruling
from seqbench.baselines.neural.entailment import Entailment
from tests.factcheck import stand_ins


def test_entailment_is_transformers_own_in_our_order():
    name, claim = stand_ins.entailment_model(), stand_ins.CLAIMS[0]
    pairs = [(f"audit {verb} {claim}", claim) for verb in stand_ins.VERBS] + [("", claim)]
    classify = transformers.pipeline("text-classification", name, top_k=None)
    for (premise, _), ours in zip(
        pairs[:3], np.exp(Entailment(name).log_chances(pairs)), strict=False
    ):
        theirs = {r["label"]: r["score"] for r in classify({"text": premise, "text_pair": claim})}
        assert ours == pytest.approx(
            [theirs[label] for label in stand_ins.VERBS.values()], abs=1e-5
        )
    again = Entailment(name)
    assert again.log_chances(pairs[:3]).argmax(1).tolist() == [0, 1, 2]
    assert "network" not in vars(again)
    with pytest.raises(InputError, match="needs entailment, neutral and contradiction"):
        Entailment(stand_ins.encoder())


@pytest.mark.parametrize(
    ("text", "ruling", "repeats"),
    [
        ('He said "crime has doubled in our cities".', None, True),
        ('He falsely said "crime has doubled in our cities".', "refuted", False),
        ("Crime has doubled in our cities.", None, False),
        ("That isn't true.", "refuted", False),
        ("We rate it Half True.", "mixed", False),
        ("Is it true? Police counted.", None, False),
        ("Something is deeply wrong in our cities.", None, False),
        ("His figure is correct.", "supported", False),
    ],
)
def test_wording(text, ruling, repeats):
    claim, piece = "Crime has doubled in our cities.", {"title": "", "text": text}
    assert (stated_ruling(claim, piece), only_repeats(claim, piece)) == (ruling, repeats)


def test_only_a_piece_near_the_claim_takes_a_side():
    cosines = {"claim": 1.0, "near, false": 0.7, "on the topic, false": 0.5, "far, false": 0.3}

    class Encoder:
        def encode(self, texts):
            return np.array([[cosines[text], (1 - cosines[text] ** 2) ** 0.5] for text in texts])

    pieces = [{"title": "", "text": text, "url": ""} for text in list(cosines)[:0:-1]]
    reader = Reader(Entailment(stand_ins.entailment_model()), Encoder())
    found = reader.stances(pl.DataFrame({"claim": ["claim"], "evidence": [pieces]}))
    assert found["stance"].to_list() == ["refutes", "neutral", "unrelated"]


def test_a_claims_own_words_are_no_ruling():
    assert stated_ruling("It is a hoax.", {"title": "", "text": "Courts found a hoax."}) is None


def test_passages_lose_no_word():
    text = "Short one.\n\n" + "This sentence is of a middling length. " * 30
    found = passages(text)
    assert " ".join(found).split() == text.split()
    assert found[0] == "Short one."
    assert max(map(len, found)) <= 401


def test_a_verdict_needs_a_piece_on_its_side_and_even_odds():
    model = VerdictModel([[0.0], [0.0], [1.0]], {"pomt": [0, 0, 0]})
    claims = pl.DataFrame(
        {"features": [[3.0], [3.0], [0.5]], "stances": [["refutes"], ["supports"], ["refutes"]]},
        schema_overrides={"features": pl.Array(pl.Float64, 1)},
    )
    decided = model.verdicts(claims)
    assert decided["likeliest"].to_list() == ["refuted"] * 3
    assert decided["verdict"].to_list() == ["refuted", NOT_ENOUGH, NOT_ENOUGH]


def test_each_collection_keeps_its_base_rates():
    shares = {"pomt": [300, 300, 400], "hoaxes": [100, 100, 800]}
    rows = pl.concat(
        pl.DataFrame({"label": np.repeat(TRUTHS, counts), "collection": name})
        for name, counts in shares.items()
    ).with_columns(features=np.zeros((2000, 1)))
    model = VerdictModel.fit(rows)
    for name, counts in shares.items():
        assert model.chances(rows[:1], name)[0] == pytest.approx(np.array(counts) / 1000, abs=0.01)


def test_measures_are_scikit_learns():
    random = np.random.default_rng(0)
    chances = random.dirichlet([1, 1, 1], 400)
    gold, likeliest = random.choice(TRUTHS, 400), np.array(TRUTHS)[chances.argmax(1)]
    given = chances.max(1) >= 0.5
    said = np.where(given, likeliest, NOT_ENOUGH)
    columns = {"label": gold, "verdict": said, "confidence": chances.max(1), "chances": chances}
    rows = pl.DataFrame(columns)
    found = measures.agreement(rows["label"], rows["verdict"]) | measures.calibration(rows)
    assert found["accuracy"] == pytest.approx(accuracy_score(gold, said))
    assert found["macro_f1"] == pytest.approx(f1_score(gold, said, labels=TRUTHS, average="macro"))
    assert found["brier"] == pytest.approx(brier_score_loss(list(map(TRUTHS.index, gold)), chances))
    right, sure = calibration_curve(
        (gold == said)[given], chances.max(1)[given], n_bins=10, strategy="uniform"
    )
    counts = np.histogram(chances.max(1)[given], 5, (0.5, 1))[0]
    assert found["ece"] == pytest.approx(np.average(abs(right - sure), weights=counts))


def test_no_claim_is_judged_by_weights_fitted_on_it():
    def rows(claim, labels):
        found = {"features": np.eye(3), "stances": [["supports"]] * 3, "label": labels}
        return pl.DataFrame(found).with_columns(claim=pl.lit(claim), collection=pl.lit("pomt"))

    others, measured = rows("Another", TRUTHS), rows("A claim", TRUTHS[::-1])
    fitting = pl.concat([others, *[rows("a claim!", TRUTHS[::-1])] * 9])
    assert study.judged(measured, fitting)["likeliest"].to_list() == list(TRUTHS)


def test_own_claims(models):
    claims = stand_ins.CLAIMS[:4]
    verbs = ["confirms", "denies", "denies", "confirms"]
    table = {
        "Claim": [*claims, claims[0]],
        "Evidence": [f"audit {v} {c}" for v, c in zip(verbs, claims, strict=True)] + [None],
        "Label": ["TRUE", "Refutes", "pants-fire", "false", "true"],
    }
    found = seqbench.analyse("verdicts", table, plot="v.png", **models)
    assert found["Verdicts"]["claims", "method", "accuracy"].rows()[:2] == [
        (4, "majority", 0.75),
        (4, "factcheck", 0.75),
    ]
    assert Path("v.png").stat().st_size
    with pytest.raises(InputError, match="1 row with an unknown label"):
        seqbench.analyse("verdicts", table | {"Label": ["true"] * 4 + ["maybe"]}, **models)


def test_real_examples_have_the_published_labels(mirror):
    counts = dict(examples.averitec()["label"].value_counts().rows())
    assert counts == {"refuted": 305, "supported": 122, "mixed": 38, NOT_ENOUGH: 35}
    counts = dict(examples.politihop("test")["label"].value_counts().rows())
    assert counts == {"refuted": 150, "mixed": 29, "supported": 21}
