from pathlib import Path

import pytest

import seqbench

PAGE = Path("leaderboard/LEADERBOARD.md")


@pytest.fixture
def bundled(board, monkeypatch):
    """The three demo entries stand in for the bundled ones, and there is no board."""
    results = Path("leaderboard").rename("wheel").absolute() / "results"
    monkeypatch.setattr("seqbench.leaderboard.bundled.RESULTS", results)
    seqbench.run("demo/claims", "chance", seed=5, output="mine.csv")


def test_compare_finds_an_entry_by_name(bundled, cli):
    def difference(*systems):
        return cli("compare", "demo/claims", *systems, "--json")["pairs"][0]["difference"]

    assert difference("mine.csv", "tfidf-svm") == difference("mine.csv", "tfidf-svm.csv") < 0
    assert list(seqbench.compare("demo/claims", "chance", "majority").systems) == [
        "chance",
        "majority",
    ]
    cli("submit", "demo/claims", "mine.csv", "--name", "tfidf-svm")
    assert difference("mine.csv", "tfidf-svm") == 0
    assert difference("mine.csv", "tfidf-svm (bundled)") < 0
    assert "'majority'" in cli("compare", "demo/claims", "mine.csv", "majorty", status=2)
    words = ("compare", "demo/claims", "chance", "majority", "--split", "dev")
    assert "split:test" in cli(*words, status=2)


def test_a_board_is_seen_with_the_baselines_and_does_not_keep_them(bundled, cli):
    cli("submit", "demo/claims", "mine.csv", "--name", "chance")
    cli("submit", "demo/claims", "majority.csv", "--name", "majority")
    own = PAGE.read_text()
    entries = cli("leaderboard", "--with-baselines", "--json")["demo/claims"]
    assert {entry["name"]: entry["bundled"] for entry in entries} == {
        "tfidf-svm": True, "chance (bundled)": True, "chance": False, "majority": False,
    }  # fmt: skip
    assert "Bundled with seqbench" in cli("leaderboard", "--with-baselines")
    assert PAGE.read_text() == own


def test_the_baselines_are_seen_without_a_board(bundled, cli):
    assert "tfidf-svm" in cli("leaderboard", "--with-baselines", "--task", "demo/claims")
    assert not Path("leaderboard").exists()
