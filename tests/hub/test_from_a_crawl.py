"""One user crawls a site and publishes it, and another takes it to a board."""

import threading
from pathlib import Path

from tests.crawlers.conftest import Server
from tests.crawlers.made_up import snopes


def test_from_a_crawl_to_the_hub_to_a_board(cli, monkeypatch, tmp_path):
    with Server(snopes(80, a_page=20)) as site:
        threading.Thread(target=site.serve_forever, args=[0.01]).start()
        try:
            cli("crawl", "snes", "-o", "fresh", "--base-url", site.url, "--delay", 0)
        finally:
            site.shutdown()
    cli("data", "build", "multifc", "--from", "fresh", "--out", "my-multifc")
    address = cli("data", "push", "my-multifc", "--repo", "lab/fresh", "--with-labels").strip()

    monkeypatch.setenv("SEQBENCH_HOME", str(tmp_path / "another user"))
    cli("data", "pull", address, "--out", "theirs")
    for model in ("majority", "tfidf-svm"):
        cli("run", "theirs", model, "-o", f"{model}.csv")
        cli("submit", "theirs", f"{model}.csv", "--name", model)
    (entries,) = cli("leaderboard", "--check", "--html", "site", "--json").values()
    assert [entry["name"] for entry in entries] == ["tfidf-svm", "majority"]
    assert entries[0]["metrics"]["macro_f1"]["value"] == 1
    assert Path("site/index.html").is_file()
