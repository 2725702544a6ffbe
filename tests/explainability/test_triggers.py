from pathlib import Path

import polars as pl
import pytest
import torch

import seqbench
from seqbench import InputError
from seqbench.analyses.triggers.hotflip import Term, find_trigger, shared_words
from seqbench.baselines.neural.entailment import CONTRADICTION, Entailment
from tests.factcheck.stand_ins import CLAIMS, entailment_model, language_model

PAIRS = [(f"audit confirms {claim}", claim) for claim in CLAIMS]
TABLE = pl.DataFrame(PAIRS, ["evidence", "claim"], orient="row").with_columns(label=pl.lit("true"))


def test_the_gradient_is_the_losss_slope():
    model, pairs = Entailment(entailment_model(is_flawed=True)), [*PAIRS[:2], ("audit", "tax")]
    gradient = Term(model, pairs, CONTRADICTION).gradient(("red", "blue"), 1)
    model.network.double()
    vector = model.network.get_input_embeddings().weight[model.tokenizer.vocab["blue"]]
    tokens = model.tokens([(premise, f"red blue {claim}") for premise, claim in pairs])
    before = -model.forward(**tokens)[:, CONTRADICTION].mean()
    vector += 1e-6 * torch.nn.functional.normalize(gradient, dim=0)
    after = -model.forward(**tokens)[:, CONTRADICTION].mean()
    assert (after - before).item() / 1e-6 == pytest.approx(gradient.norm().item(), rel=0.01)


def test_the_entailment_term_turns_down_a_word_that_changes_the_meaning():
    sound, flawed = (Entailment(entailment_model(is_flawed)) for is_flawed in (False, True))
    words, meaning = shared_words(flawed, sound), Term.keeping_meaning(sound, PAIRS[:8], 2)
    assert find_trigger([Term(sound, PAIRS[:8], CONTRADICTION)], words, 1, 2) == ("never",)
    assert find_trigger([Term(sound, PAIRS[:8], CONTRADICTION), meaning], words, 1, 2) != ("never",)
    assert find_trigger([Term(flawed, PAIRS[:8], CONTRADICTION), meaning], words, 1, 2) == (
        "zebra",
    )


def test_the_study_finds_the_planted_flaw():
    sound = entailment_model()
    models = {"model": entailment_model(True), "guide": sound, "judge": sound}
    options = {"writer": language_model(), "written": 3, "output": "c.csv", "plot": "t.png"}
    found = seqbench.analyse("triggers", TABLE, **models, **options)
    measures = found["By trigger"].select("trigger", "accuracy", "drop", "label_held", "fooled")
    by_kind = dict(
        zip(found["By trigger"]["method", "target"].rows(), measures.rows(), strict=True)
    )
    assert by_kind["no trigger", ""] == ("", 1, 0, 1, 0)
    assert by_kind["hotflip + entailment", "refuted"] == ("zebra", 0, 1, 1, 1)
    generated = pl.read_csv("c.csv").filter(method="generated")
    assert len(generated) == 6
    assert all(word in claim.split() for word, claim in generated["trigger", "claim"].rows())
    assert any("a model that the search saw" in note for note in found.notes)
    assert Path("t.png").stat().st_size


def test_too_few_claims():
    with pytest.raises(InputError, match="Too few claims"):
        seqbench.analyse("triggers", TABLE.head(5))
