import polars as pl
import pytest

from seqbench.baselines.factcheck import examples, index, ready
from seqbench.loaders import demo
from tests.factcheck import stand_ins

TRUTH_OF = {"confirms": "supported", "mentions": "mixed", "denies": "refuted"}


def made_up_examples(reader):
    rows = pl.DataFrame(
        {"claim": f"{claim} {verb[:2]}", "label": label, "texts": [f"audit {verb} {claim}"]}
        for claim in stand_ins.CLAIMS[6:]
        for verb, label in TRUTH_OF.items()
    )
    found = examples.with_features(examples.with_texts(rows, "texts"), reader)
    return found.with_columns(collection=pl.lit("pomt"))


@pytest.fixture
def models(monkeypatch):
    """The pipeline's options for tiny models, fitted on made-up data."""
    monkeypatch.setattr(ready, "RANKER_TASK", "demo/debates")
    monkeypatch.setattr(index, "MULTIFC", demo.CLAIMS)
    monkeypatch.setattr(examples, "fitting_examples", made_up_examples)
    return {"model": stand_ins.entailment_model(), "encoder": stand_ins.encoder()}
