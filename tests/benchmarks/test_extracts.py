import json
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

import seqbench
from seqbench.baselines.explanations.occurrences import oracle
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.metric_module import computed
from seqbench.loaders.audit import normalised

KEYS = ("rouge1", "rouge2", "rougeL")
ROUGE = RougeScorer(KEYS)
WORDS = ["a", "A", "b", "it's", "7", "7.5", "é", "İx", "-", "the", "c_d", "\n"]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join)
GOLD = {
    "id": ["x", "y"],
    "sentences": [
        ['He said "no, never".', "It's on Oct. 24.", "Café prices rose."],
        ["Yes.", "No."],
    ],
    "reference": ["Prices rose, he said.", "No."],
}
PICKS = {"id": ["x", "y"], "picks": [[0, 2], [1]]}


def expected(rows, picks):
    scores = [
        ROUGE.score(reference, " ".join(sentences[at] for at in own))
        for sentences, reference, own in zip(
            rows["sentences"], rows["reference"], picks, strict=True
        )
    ]
    return [sum(one[key].fmeasure for one in scores) / len(scores) for key in KEYS]


def found(predictions, gold=GOLD, task="custom/extracts"):
    result = seqbench.evaluate(task, predictions, gold=gold)
    return pytest.approx([result[key] for key in KEYS], abs=1e-12)


@given(
    st.lists(st.tuples(st.lists(TEXTS, min_size=1, max_size=5), TEXTS), min_size=1), st.randoms()
)
def test_against_rouge_score(rows, random):
    ids = list(map(str, range(len(rows))))
    gold = {"id": ids, "sentences": [s for s, _ in rows], "reference": [f"{r} b" for _, r in rows]}
    picks = [random.sample(range(len(s)), random.randint(0, len(s))) for s, _ in rows]
    written = pl.DataFrame({"id": ids, "picks": pl.Series(picks, dtype=pl.List(pl.Int64))})
    assert found(written.reverse(), gold) == expected(gold, picks)


@pytest.mark.parametrize(
    "form", ["0 2", '"0,2"', '"[0, 2]"', "0;2", '"(0, 2)"', "[0. 2.]", "0.0 2.0"]
)
def test_spellings_of_picks(form, write):
    assert found(write("p.csv", f"id,picks\ny,1\nx,{form}\n")) == expected(GOLD, PICKS["picks"])


@pytest.mark.parametrize("spelled", [json.dumps, repr, " ".join, "\n".join])
@pytest.mark.parametrize("suffix", ["csv", "ndjson"])
def test_spellings_of_sentences(spelled, suffix):
    gold = pl.DataFrame(GOLD | {"sentences": list(map(spelled, GOLD["sentences"]))})
    getattr(gold, f"write_{suffix}")("gold")
    assert found(PICKS, "gold") == expected(GOLD, PICKS["picks"])


@pytest.mark.parametrize(
    ("picks", "cause"),
    [
        ("1 3", "numbered from 0"),
        ("0 0", "twice"),
        ("-1", "not sentence"),
        ("", "blank"),
        ("0.2", "not sentence"),
    ],
)
def test_bad_picks(picks, cause, write):
    with pytest.raises(seqbench.InputError, match=f"(?s)(?=.*line 3).*{cause}"):
        found(write("p.csv", f"id,picks\ny,1\nx,{picks}\n"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"reference": ["Нет.", "No."]}, "no word that ROUGE reads"),
        ({"sentences": [[], ["No."]]}, "no sentences"),
        ({"reference": ["a " * 600_000, "No."]}, "limit"),
    ],
)
def test_bad_gold(change, cause):
    with pytest.raises(seqbench.InputError, match=cause):
        found(PICKS, GOLD | change)


@given(st.lists(st.tuples(st.lists(TEXTS, min_size=1, max_size=5), TEXTS), min_size=1, max_size=4))
def test_the_oracle_is_the_greedy_search(rows):
    frame = pl.DataFrame(rows, schema=["sentences", "reference"], orient="row")
    for (sentences, reference), picks in zip(rows, oracle(frame, 1, 3), strict=True):

        def worth(some, sentences=sentences, reference=reference):
            text = " ".join(sentences[at] for at in some)
            return round(ROUGE.score(reference, text)["rouge1"].fmeasure, 9)

        best = []
        for _ in range(3):
            more = max(
                ([*best, at] for at in range(len(sentences)) if at not in best),
                key=worth,
                default=best,
            )
            best = more if not best or worth(more) > worth(best) else best
        assert picks == sorted(best)


def test_liar_plus(mirror, cli):
    task = find_task("explanations/liar-plus")
    rows = task.scan("test").collect()
    lead = seqbench.run(task, "lead", output="lead.csv")
    assert found(lead, None, task) == expected(
        rows, [range(min(4, len(s))) for s in rows["sentences"]]
    )
    picks = [list(range(min(4, len(s)))) for s in rows["sentences"]]
    assert found(lead, None, task) == list(computed(task.name, picks, rows["id"]).values())
    table = cli("analyse", "ceiling", "--plot", "ceiling.png", "--json")["tables"]["Ceiling"]
    assert found("lead.csv", None, task) == [row["value"] for row in table[:3]]
    assert {
        key: round(row["value"], 4) for key, row in zip(KEYS, table[3:], strict=False)
    } == task.reported[0].metrics
    cli("evaluate", task.name, "lead.csv", "--by", "verdict", "--plot", "lead.png")
    assert Path("ceiling.png").stat().st_size > 0 < Path("lead.png").stat().st_size
    sentences = rows.explode("sentences")
    assert (
        not sentences["sentences"].str.contains(r"(?i)\b(we rate|pants on fire|half.true)\b").any()
    )
    assert (
        not sentences.select(
            normalised("reference").str.contains(normalised("sentences"), literal=True)
        )
        .to_series()
        .any()
    )
