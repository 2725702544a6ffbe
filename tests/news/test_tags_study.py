from pathlib import Path

import numpy as np
import polars as pl
import pytest
from rapidfuzz.distance import Levenshtein
from sklearn.preprocessing import normalize

import seqbench
from seqbench.analyses.tags import measuring, neighbours
from seqbench.analyses.tags.collection import read_collection

POSTS = """id,tags
1,hip hop; jazz; c++
2,Hip-Hop; hip hop; c#
3,hip hop; progressive metal; 1980s
4,progressive metal; 1990s
5,progresive metal; rhcp; red hot chili peppers; =sum(a1)
6,"metal, progressive; =sum a1"
"""


def pairs(table):
    return set(map(frozenset, table["tag", "into"].rows()))


def test_what_is_proposed(write):
    found = seqbench.analyse("tags", write("posts.csv", POSTS))["First proposals"]
    assert {(tag, reason) for tag, reason in found["tag", "reason"].rows()} == {
        ("Hip-Hop", "case or punctuation"),
        ("=sum(a1)", "case or punctuation"),
        ("progresive metal", "spelling"),
        ("metal, progressive", "endings or word order"),
        ("red hot chili peppers", "initials"),
    }
    assert found.filter(tag="Hip-Hop")["into"].item() == "hip hop"


def test_synonyms_are_found_by_their_documents(articles):
    other = {"grain": "cereals", "oil": "petroleum", "banks": "finance"}
    tag = (
        pl.when(pl.int_range(pl.len()) % 2 == 0)
        .then("category")
        .otherwise(pl.col("category").replace(other))
    )
    found = seqbench.analyse("tags", articles.select("id", "text", tag=tag))["First proposals"]
    assert pairs(found) == set(map(frozenset, other.items()))


def test_from_proposals_to_merged_tags(write, cli):
    write("posts.csv", POSTS)
    cli("analyse", "tags", "posts.csv", "-o", "merges.csv", "--plot", "merges.png")
    assert Path("merges.png").read_bytes().startswith(b"\x89PNG")
    table = pl.read_csv("merges.csv")
    assert "'=sum(a1)" in table["tag"]
    answers = {"Hip-Hop": "Accept", "'=sum(a1)": "y", "progresive metal": "reject"}
    table.with_columns(decision=pl.col("tag").replace_strict(answers, default=None)).write_csv(
        "merges.csv"
    )
    assert "holds decisions" in cli("analyse", "tags", "posts.csv", "-o", "merges.csv", status=2)
    apply = ("analyse", "tags", "posts.csv", "--apply", "merges.csv", "-o")
    assert "is an input" in cli(*apply, "posts.csv", status=2)
    counts = cli(*apply, "merged.csv", "--json")["tables"]["Merges applied"][0]
    assert (counts["tags before"] - counts["tags after"], counts["documents changed"]) == (2, 2)
    tags = read_collection("merged.csv").rows["tags"].to_list()
    assert (tags[1], tags[4][::3]) == (["hip hop", "c#"], ["progresive metal", "=sum a1"])


def applied(*rows):
    decisions = pl.DataFrame(rows, ["decision", "tag", "into"], orient="row")
    given = {"id": [1, 1, 2, 3], "tag": list("abcd")}
    seqbench.analyse("tags", given, apply=decisions, output="merged.csv")
    return pl.read_csv("merged.csv").rows()


def test_chains_of_merges_end_in_one_tag():
    assert applied(("y", "a", "b"), ("y", "b", "c"), ("n", "c", "d")) == [
        (1, "c"),
        (2, "c"),
        (3, "d"),
    ]


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ([("y", "a", "b"), ("y", "b", "a")], "in a circle"),
        ([("y", "a", "b"), ("y", "a", "c")], "merged into several"),
        ([("y", "a", "b"), ("n", "a", "b")], "both accepted and rejected"),
        ([("maybe", "a", "b")], "unknown decision"),
        ([("y", "z", "b")], "whose tag is not in"),
        ([("y", "a", None)], "nothing to merge into"),
        ([(None, "a", "b")], "No merge is accepted"),
    ],
)
def test_doubtful_decisions_write_nothing(rows, complaint):
    with pytest.raises(seqbench.InputError, match=complaint):
        applied(*rows)
    assert not Path("merged.csv").exists()


def test_tags_with_nothing_in_common():
    found = seqbench.analyse("tags", {"tag": ["x", "東京"]}, plot="none.svg", sample="sample.csv")
    assert found["First proposals"].is_empty()


def test_the_search_by_clusters_finds_the_nearest():
    random = np.random.default_rng(0)
    vectors = normalize(
        random.normal(size=(40, 16)).repeat(75, 0) + random.normal(0, 0.5, (3000, 16))
    )
    found = set(
        zip(*neighbours.distinct([*neighbours.used_alike(vectors, np.arange(3000))]), strict=True)
    )
    nearest = (vectors @ vectors.T - np.eye(3000)).argmax(1)
    assert np.mean([(max(pair), min(pair)) in found for pair in enumerate(nearest)]) > 0.98


def test_long_tags_are_found_where_every_trigram_is_common(monkeypatch):
    monkeypatch.setattr(neighbours, "_TAGS_A_SUBWORD", 5)
    random = np.random.default_rng(0)
    tags = ["".join(random.choice(list("abcdefg"), n)) for n in [6] * 1000 + [30] * 20]
    slips = [tag[:15] + tag[16:] for tag in tags[-20:]]
    found = seqbench.analyse("tags", {"tag": tags + slips}, show=2000)["First proposals"]
    assert set(map(frozenset, zip(slips, tags[-20:], strict=True))) <= pairs(found)


def test_edit_distance_against_a_plain_loop():
    tags = ["".join(letters) for letters in np.random.default_rng(0).choice(list("abc"), (600, 7))]
    found = measuring.by_edit_distance(pl.Series(tags), range(600))
    for tag, into, alike in found.gather_every(40).rows():
        scores = [Levenshtein.normalized_similarity(tags[tag], other) for other in tags[:tag]]
        assert (into, alike) == (np.argmax(scores), pytest.approx(max(scores), abs=1e-6))


def test_a_users_own_labels(write):
    seqbench.analyse("tags", posts := write("posts.csv", POSTS), sample="sample.csv")
    labels = pl.read_csv("sample.csv").with_columns(decision=pl.col("tag") == "Hip-Hop")
    rows = seqbench.analyse("tags", posts, labels=labels)["Against edit distance"]
    assert rows["labelled"].equals(rows["proposals"])
    assert rows.filter(method="edit distance")["right"].item() == 1


@pytest.mark.usefixtures("mirror")
def test_the_labels_are_of_todays_sample():
    rows = seqbench.analyse("tags", "vis", sample="sample.csv")["Against edit distance"]
    drawn = measuring.hashed(pl.read_csv("sample.csv"))["pair"]
    assert drawn.is_in(measuring.built_in_labels("vis", "test")["pair"].implode()).mean() > 0.97
    assert not set(drawn) & set(measuring.built_in_labels("vis", "fit")["pair"])
    assert rows["precision"].arg_max() == 0
