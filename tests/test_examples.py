"""The commands of the manual's quicker pages run as written, on made-up files of their names."""

from pathlib import Path

import polars as pl

import seqbench
from seqbench.analyses.segregation.simulation import simulate
from tests.gaze.conftest import simulated
from tests.manual import blocks, follow


def test_extending(cli, write):
    write("debate.txt", "A: We cut taxes by 40 percent.\nB: Thank you.\n")
    follow("extending.md", cli)
    assert len(Path("ranked.csv").read_text().splitlines()) == 3


def test_own_tasks(cli, write):
    write("task.toml", blocks("own-tasks.md", "toml")[0])
    rows = [(f"a {('dull', 'fine')[n % 2]} film {n}", ("bad", "good")[n % 2]) for n in range(80)]
    pl.DataFrame(rows, ["Review", "Mood"], orient="row").write_excel("reviews.xlsx")
    follow("own-tasks.md", cli)


def test_own_logs(cli, write):
    write("task.toml", blocks("own-logs.md", "toml")[0])
    rows = [(u, (u * 7 + at) % 60, u * 100 + at) for u in range(80) for at in range(12)]
    pl.DataFrame(rows, ["userId", "movieId", "timestamp"], orient="row").write_csv("ratings.csv")
    pl.DataFrame({"movieId": range(60), "genres": ["War", "Drama"] * 30}).write_csv("movies.csv")
    follow("own-logs.md", cli)


def test_gaze(cli):
    fixations, areas = simulated(6, 9, effect=2)
    Path("recordings").mkdir()
    fixations.write_csv("recordings/fixations.csv")
    areas.write_csv("areas.csv")
    follow("gaze.md", cli)


def test_tasks(cli, mirror):
    follow("tasks.md", cli)


def test_audiences(cli, mirror):
    made_up = simulate(60)
    made_up.log().write_csv("visits.csv")
    made_up.slants.write_csv("slants.csv")
    pairs = [(a, b) for a in range(24) for b in range(24) if (a + b) % 2 == 0 or a * b == 6]
    retweets = pl.DataFrame(pairs, ["retweeter", "author"], orient="row")
    retweets.write_csv("retweets.csv")
    retweets.with_columns(text=pl.format("Vote {}", "author")).write_csv("tweets.csv")
    follow("audiences.md", cli)


def test_leaderboard(cli, mirror, write, monkeypatch):
    write("gold.csv", "id,label\n" + "".join(f"{n},{n % 2}\n" for n in range(20)))
    write("work/baseline.csv", "id,label\n" + "".join(f"{n},1\n" for n in range(20)))
    monkeypatch.chdir("work")
    for seed, name in enumerate(("seed0", "seed1", "seed2", "scores")):
        seqbench.run("debates/clef2019", "chance", seed=seed + 10, output=f"{name}.csv")
    follow("leaderboard.md", cli)
