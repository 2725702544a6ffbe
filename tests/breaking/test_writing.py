"""What kills, full disks and rival runs once broke. `python -m bench.breaking` looks for more."""

import os
import resource
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest

import seqbench
from seqbench import InputError
from seqbench.benchmarks.forms.form import Form
from seqbench.benchmarks.provenance import Run, record_of, write_run
from seqbench.core.writes import new_folder, write_text
from seqbench.loaders import demo
from seqbench.loaders.writing import write_dataset
from tests.crawlers.conftest import only_loopback, serve  # noqa: F401
from tests.crawlers.made_up import article, fetch, path, snopes

TASK = "demo/debates"


@contextmanager
def files_of_at_most(size):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.fixture
def chance():
    return seqbench.run(TASK, "chance", output="chance.csv", save="saved")


@pytest.mark.parametrize(
    "arguments", ["bench.breaking new --kills 10", "bench.breaking.limits tracks"]
)
def test_the_harness_finds_nothing(arguments):
    command = [sys.executable, "-m", *arguments.split()]
    ended = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    assert "| new | 10 of 10 |" in ended.stdout or "| tracks | 62 |" in ended.stdout


def test_the_next_write_clears_a_killed_ones_draft(write):
    write("out/.a.txt.seqbench.partial", "half")
    write("out/.a.txt.seqbench.lock", "")
    write_text(Path("out/a.txt"), "whole")
    assert os.listdir("out") == ["a.txt"]  # noqa: PTH208


def test_a_private_file_stays_private(write):
    write("a.txt", "old").chmod(0o600)
    write_text(Path("a.txt"), "new")
    assert Path("a.txt").stat().st_mode & 0o777 == 0o600


def test_what_was_moved_aside_by_a_killed_run_is_read(chance):
    seqbench.submit(TASK, chance, name="mine")
    for folder in map(Path, ("saved", f"leaderboard/results/{TASK}/mine")):
        folder.rename(folder.with_name(f".{folder.name}.seqbench.former"))
    assert len(seqbench.predict("saved", seqbench.inputs(TASK))) == len(chance.predictions)
    assert seqbench.compare(TASK, chance, "mine").to_dict()["pairs"][0]["difference"] == 0


def test_a_new_folder_never_replaces_one_that_was_filled_meanwhile(write):
    with pytest.raises(InputError, match="not empty"), new_folder(Path("out")):
        write("out/theirs.txt", "kept")
    assert Path("out/theirs.txt").read_text() == "kept"


def test_a_board_leaves_a_users_hidden_files_alone(chance, write):
    theirs = write("downloads/.film.mkv.partial", "half a film")
    seqbench.submit(TASK, chance, name="mine", board=".")
    assert theirs.exists()


def test_a_record_never_gets_the_hash_of_a_rivals_predictions():
    runs = [Run(pl.DataFrame({"id": ["a"], "score": [seed]}), {"seed": seed}) for seed in (0, 1)]
    written = threading.Event()

    class Overtaken(Form):
        def write(self, predictions, target):
            super().write(predictions, target)
            rival = pool.submit(write_run, runs[1], "a.csv", Form())
            rival.add_done_callback(lambda _: written.set())
            written.wait(0.2)

    with ThreadPoolExecutor(1) as pool:
        write_run(runs[0], "a.csv", Overtaken())
    assert record_of("a.csv")["seed"] == pl.read_csv("a.csv")["score"].item()


def test_a_full_disk_is_named_whichever_library_meets_it(empty_home, write, cli):
    write("a.csv", "text,label\n" + "".join(f"film {n},{n % 2}\n" for n in range(60)))
    write("task.toml", 'name = "lab/a"\nkind = "labels"\nfiles = "a.csv"\ninputs = ["text"]')
    with files_of_at_most(200):
        refusal = cli("inputs", "task.toml", "-o", "rows.csv", status=2)
    assert "File too large" in refusal
    assert not list(empty_home.rglob("*.partial"))


def test_a_disk_that_fills_within_a_parquet_footer_is_named():
    rows = {"test": pl.DataFrame({"id": ["a"]} | {f"c{n}": ["a"] for n in range(300)})}
    loader = replace(demo.DEBATES, audited=())
    shard = next(write_dataset(Path("whole"), loader, rows).folder.rglob("*.parquet"))
    with files_of_at_most(shard.stat().st_size - 20_000), pytest.raises(OSError, match="too large"):
        write_dataset(Path("cut"), loader, rows)


def test_the_same_submission_finishes_one_that_was_killed(chance):
    seqbench.submit(TASK, chance, name="mine")
    page = Path("leaderboard/LEADERBOARD.md")
    whole = page.read_text()
    page.unlink()
    with pytest.raises(InputError, match="--replace"):
        seqbench.submit(TASK, seqbench.run(TASK, "chance", seed=1), name="mine")
    seqbench.submit(TASK, chance, name="mine")
    assert page.read_text() == whole
    with pytest.raises(InputError, match="--replace"):
        seqbench.submit(TASK, chance, name="mine")


def test_a_site_that_met_a_full_disk_can_be_written_again(chance):
    seqbench.submit(TASK, chance, name="mine")
    with files_of_at_most(0), pytest.raises(OSError, match="too large"):
        seqbench.build_leaderboard(html="site")
    seqbench.build_leaderboard(html="site")
    assert TASK in Path("site/index.html").read_text()


def test_new_finishes_a_killed_run_but_keeps_an_edited_model():
    model = seqbench.new("mine")
    Path("mine/test_model.py").unlink()
    seqbench.new("mine")
    Path("mine/test_model.py").unlink()
    model.write_text("edited")
    with pytest.raises(InputError, match="exists already"):
        seqbench.new("mine")
    assert model.read_text() == "edited"


def test_a_crawl_that_ended_in_its_first_moments_goes_on(serve):  # noqa: F811
    server = serve(snopes(2))
    with files_of_at_most(100), pytest.raises(InputError, match="state.sqlite"):  # noqa: RUF043
        fetch("snes", server)
    assert fetch("snes", server).claims == 2


@pytest.mark.parametrize("sent", [3, 60])
def test_a_page_that_always_breaks_off_is_asked_for_again(serve, sent):  # noqa: F811
    cut = (200, article(0)[:sent], {"Content-Length": None, "Connection": "close"})
    server = serve(snopes(2) | {path(0): cut})
    assert fetch("snes", server).failed == 1
    server.routes[path(0)] = article(0)
    assert fetch("snes", server).claims == 2
