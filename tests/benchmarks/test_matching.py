"""Nothing is scored in part: each fault exits 2 with its count, its lines and its mend."""

import numpy as np
import pytest

import seqbench
from seqbench.benchmarks import matching
from seqbench.benchmarks.arrays import sort_with_order

LABELS = "id,label\n007,a\n7,b\nNA,a\nnull,b\n"
SKIPS = "id,skips\ns1,01101\ns2,000\n"


@pytest.mark.parametrize(
    ("kind", "gold", "predictions", "said"),
    [
        (
            "labels",
            LABELS,
            LABELS.replace("007,a\n", ""),
            ["1 row whose id is missing", "line 2: id '007'"],
        ),
        ("labels", LABELS, LABELS + "07,a\n", ["1 row with an extra id", "line 6: id '07'"]),
        ("labels", LABELS, LABELS + "\nNA,a\n", ["1 row with a repeated id", "line 7: id 'NA'"]),
        ("labels", LABELS, LABELS.replace("null", "NA"), ["missing", "repeated"]),
        ("labels", LABELS + "7,a\n", LABELS, ["gold.csv has 1 row with a repeated id"]),
        (
            "labels",
            LABELS,
            LABELS.replace(",b", ",c"),
            ["2 rows with a blank or unknown label", "'a', 'b'"],
        ),
        ("labels", LABELS, LABELS.replace("NA,a", "NA,"), ["line 4: id 'NA', label ''"]),
        (
            "labels",
            LABELS.replace("NA,a", "NA,"),
            LABELS,
            ["gold.csv has 1 row with a blank label"],
        ),
        ("labels", LABELS, "a\nb\na\nb\n", ["Add that header"]),
        ("labels", "id,label,group\n1,a,North\n2,a,north\n", LABELS, ["'North', 'north'"]),
        ("scores", "id,label\n1,2\n", "id,score\n1,1\n", ["label is not 0 or 1"]),
        ("ranking", "id,label\n1,1\n", "id,score\n1,1\n", ["no column named 'group'"]),
        (
            "skips",
            SKIPS,
            "id,skips\ns2,000\ns1,1101\n",
            ["wrong length", "line 3", "needs 5", "leading zeros"],
        ),
        ("skips", SKIPS, SKIPS.replace("000", "0000"), ["wrong length", "needs 3"]),
        ("skips", SKIPS, SKIPS.replace("000", "020"), ["not 0s and 1s", "line 3"]),
        ("skips", SKIPS, SKIPS.replace("000", "0" * 63), ["up to 62 tracks"]),
    ],
)
def test_faults(kind, gold, predictions, said, cli, write):
    files = write("p.csv", predictions), "--gold", write("gold.csv", gold)
    complaint = cli("evaluate", f"custom/{kind}", *files, status=2)
    assert all(words in complaint for words in said), complaint


def test_only_the_first_few_lines_are_shown():
    gold = {"id": range(1000), "label": ["a"] * 1000}
    with pytest.raises(
        seqbench.InputError, match=r"(?s)999 rows whose id is missing.*and 994 more"
    ):
        seqbench.evaluate("custom/labels", {"id": [0], "label": ["a"]}, gold=gold)


def test_renaming_and_shuffling_change_no_figure():
    random = np.random.default_rng(0)
    labels, scores, groups = (
        random.integers(2, size=300),
        random.integers(4, size=300),
        np.arange(300) % 9,
    )
    results = []
    for _ in range(2):
        ids, order = random.permutation(300), random.permutation(300)
        gold = {"id": ids, "label": labels, "group": groups}
        predicted = {"id": ids[order], "score": scores[order]}
        results.append(seqbench.evaluate("custom/ranking", predicted, gold=gold))
    assert results[0] == results[1]


def test_keys_that_differ_only_in_low_bits_are_sorted():
    keys = np.random.default_rng(0).permutation(5000).astype(np.uint64) * np.uint64(3) + np.uint64(
        1 << 63
    )
    assert np.array_equal(sort_with_order(keys)[1], np.argsort(keys))


def test_a_hash_collision_is_not_taken_for_a_repeat(monkeypatch):
    real = matching.key_of
    monkeypatch.setattr("seqbench.benchmarks.gold.key_of", lambda *given: real(*given) % 2)
    rows = {"id": list("abcd"), "label": list("wxyz")}
    backwards = {name: values[::-1] for name, values in rows.items()}
    assert seqbench.evaluate("custom/labels", backwards, gold=rows)["accuracy"] == 1
