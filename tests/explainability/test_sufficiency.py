from pathlib import Path

import pytest

import seqbench
from seqbench import InputError
from seqbench.analyses.sufficiency.omissions import without_nearest
from seqbench.loaders.evidence.fever import FEVER_DERIVED
from seqbench.loaders.store import scan_split
from tests.factcheck.stand_ins import CLAIMS, entailment_model

#: The verbs of the full and the reduced evidence, the label, and whether that is enough.
ROWS = [
    ("confirms", "mentions", "SUPPORTS", "no"),
    ("denies", "mentions", "REFUTES", "no"),
    ("confirms", "confirms", "SUPPORTS", "no"),
    ("denies", "mentions", "SUPPORTS", "no"),
    ("denies", "denies", "REFUTES", "yes"),
    ("confirms", "denies", "SUPPORTS", "yes"),
]
TABLE = "claim,evidence,reduced,label,enough,group\n" + "".join(
    f"{claim},audit {full} {claim},audit {reduced} {claim},{label},{enough},{at // 2}\n"
    for at, (claim, (full, reduced, label, enough)) in enumerate(zip(CLAIMS, ROWS, strict=False))
)


def test_counts_of_a_model_with_known_answers(cli, write):
    words = write("rows.csv", TABLE), "--model", entailment_model(), "--plot", "s.png", "--json"
    tables = cli("analyse", "sufficiency", *words)["tables"]
    (removed,), (full,) = tables["Removed evidence"], tables["Full evidence"]
    expected = {"full_accuracy": 5 / 6, "too_little": 4, "noticed": 3 / 4, "kept": 1 / 2}
    expected |= {"noticed_if_right": 2 / 3, "accuracy": 5 / 6, "whole_groups": 2 / 3}
    assert {name: (removed | full)[name] for name in expected} == pytest.approx(expected)
    assert removed["auc"] >= 3 / 4
    assert Path("s.png").stat().st_size


def test_without_reduced_evidence_the_nearest_sentence_goes():
    assert (
        without_nearest("Rome is old", "Paris is big. Rome is very old. So.") == "Paris is big. So."
    )
    table = {"claim": CLAIMS[:1], "evidence": [f"audit confirms {CLAIMS[0]}"], "label": ["true"]}
    found = seqbench.analyse("sufficiency", table, model=entailment_model(), plot="s.svg")
    assert found["Removed evidence"]["removed", "kept", "auc"].row(0) == (
        "nearest sentence",
        None,
        None,
    )
    assert "nobody checked" in found.notes[0]


def test_an_unclear_answer_is_refused(write):
    with pytest.raises(InputError, match="2 rows with an unclear enough"):
        seqbench.analyse("sufficiency", write("rows.csv", TABLE.replace("yes", "perhaps")))


def test_real_evidence_only_loses_text(mirror):
    rows = scan_split(FEVER_DERIVED, "sufficient_facts").collect()
    assert (len(rows), rows["enough"].sum()) == (1200, 302 + 57)
    for full, reduced in rows["evidence", "reduced"].rows():
        letters = filter(str.isalnum, full)
        assert len(reduced) < len(full)
        assert all(letter in letters for letter in filter(str.isalnum, reduced))
