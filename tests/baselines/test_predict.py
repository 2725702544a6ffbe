"""A saved model on a user's own files."""

import json

import polars as pl
import pytest

import seqbench

SNIPPETS = [{"title": "A", "text": "Made-up records confirm it."}, {"text": "Nothing.", "url": "u"}]


@pytest.fixture(scope="module")
def saved(tmp_path_factory, tiny_encoder):
    folder = tmp_path_factory.mktemp("saved")
    for task, model, settings in (
        ("debates", "tfidf-ranker", {}),
        ("claims", "tfidf-svm", {}),
        ("claims", "evidence-lstm", {"width": 8, "epochs": 1}),
        ("claims", "evidence-stack", {"encoder": tiny_encoder}),
    ):
        seqbench.run(f"demo/{task}", model, settings=settings, save=folder / model)
    return folder


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("talk.txt", "A: Thank you. Spending on the tram rose by 9 percent.\n"),
        ("talk.TXT", "A: Thank you.\r\nSpending on the tram rose by 9 percent.".encode("utf-16")),
        ("talk.tsv", "1\tA\tThank you.\n2\tA\tSpending on the tram rose by 9 percent.\n"),
        (
            "talk.csv",
            "Speaker;Sentence\nA;Thank you.\n\nA;Spending on the tram rose by 9 percent.\n",
        ),
        ("talk.csv", "text\nThank you.\nSpending on the tram rose by 9 percent.\n"),
    ],
)
def test_transcripts(name, content, saved, write):
    result = seqbench.predict(saved / "tfidf-ranker", write(name, content))
    assert result["text"].to_list() == ["Thank you.", "Spending on the tram rose by 9 percent."]
    assert result["score"][0] < result["score"][1]


@pytest.mark.parametrize("model", ["tfidf-svm", "evidence-lstm", "evidence-stack"])
def test_bare_claims(model, saved, write, cli):
    cli(
        "predict",
        saved / model,
        write("claims.txt", "=1+1, they say\n\nThe tram cost 5 million.\n"),
        "-o",
        "out.csv",
    )
    result = pl.read_csv("out.csv", infer_schema=False)
    assert result["claim"].to_list() == ["'=1+1, they say", "The tram cost 5 million."]
    assert set(result["label"]) <= {"false", "half-true", "true"}
    other = write("claims.csv", 'id,claim,site,tags\n007,A claim,nytimes,"a, b"\n')
    assert "not trained on 'nytimes'" in cli(
        "predict", saved / model, other, "-o", "x.csv", status=2
    )


@pytest.mark.parametrize("model", ["evidence-lstm", "evidence-stack"])
def test_ranked_evidence(model, saved, write):
    claims = [
        {"id": "a", "claim": "A tram", "site": "goop", "snippets": SNIPPETS},
        {"id": "b", "claim": "B", "site": "snes"},
    ]
    result = seqbench.predict(
        saved / model, write("claims.jsonl", "\n".join(map(json.dumps, claims))), explain=True
    )
    (first, second), none = result["evidence"].to_list()
    assert first["weight"] >= second["weight"] == pytest.approx(1 - first["weight"], abs=1e-3)
    assert ({first["text"], second["text"]}, none) == ({s["text"] for s in SNIPPETS}, [])
