"""`sessions/mssd` from made-up logs in the official layout."""

import json
import os
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import datasets
import distributed
import polars as pl
import pytest

import seqbench
from bench import mssd_logs
from seqbench.loaders.streaming import blocks

pytestmark = pytest.mark.usefixtures("empty_home")
TASK = "sessions/mssd"


def fingerprints(folder):
    splits = json.loads((folder / "manifest.json").read_text())["splits"]
    return {name: split["fingerprint"] for name, split in splits.items()}


def built(source, **options):
    return fingerprints(seqbench.build_dataset("mssd", source, **options))


@pytest.fixture(scope="module")
def expected(logs):
    return built(logs)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def test_the_last_days_are_held_out_and_the_rows_are_the_logs(logs, log_tables):
    dataset = datasets.load_dataset(str(seqbench.build_dataset("mssd", logs)))
    plays = pl.concat(rows for name, rows in log_tables.items() if name.startswith("training"))
    spans = {"train": ("15", "16"), "dev": ("17",), "test": ("18", "19")}
    for split, days in spans.items():
        skips = {}
        for play in plays.filter(pl.col("date").str.tail(2).is_in(days)).iter_rows(named=True):
            if 2 * play["session_position"] > play["session_length"]:
                skips[play["session_id"]] = skips.get(play["session_id"], "") + "01"[play["skip_2"]]
        assert dict(dataset[split].to_polars()["id", "skips"].rows()) == skips
    assert len(seqbench.inputs(TASK, "tracks")) == 3_000
    assert seqbench.inputs(TASK)["upcoming"].explode().struct.fields == [
        "session_position",
        "track_id_clean",
    ]


def test_packaging_and_block_size_leave_the_fingerprint_alone(expected, log_tables, monkeypatch):
    mssd_logs.write_archive("all.tar.gz", reversed(log_tables.items()))
    with zipfile.ZipFile("all.zip", "w") as archive:
        for name, rows in log_tables.items():
            archive.writestr(name, rows.write_csv(separator=";", line_terminator="\r\n"))
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 300_000)
    assert built("all.tar.gz") == built("all.zip") == expected


def test_cut_files_are_refused(log_tables, cli):
    mssd_logs.write_archive("all.tar.gz", log_tables.items())
    os.truncate("all.tar.gz", 500_000)
    assert "all.tar.gz" in cli("data", "build", "mssd", "--from", "all.tar.gz", status=2)
    mssd_logs.write_loose("cut", [(name, rows[:-3]) for name, rows in log_tables.items()])
    assert "cut short" in cli("data", "build", "mssd", "--from", "cut", status=2)


def test_a_killed_build_goes_on(logs, expected, empty_home, capsys):
    command = [sys.executable, "-m", "seqbench", "data", "build", "mssd", "--from", logs]
    with subprocess.Popen(command) as build:
        wait_for(lambda: len(list(empty_home.rglob("done.json"))) > 2)
        build.kill()
    assert build.returncode == -signal.SIGKILL
    with pytest.raises(seqbench.InputError, match="--from"):
        seqbench.inputs(TASK)
    assert built(logs) == expected
    assert "Resuming" in capsys.readouterr().err


def test_two_dask_workers_build_the_same_also_when_one_is_killed(
    logs, expected, monkeypatch, tmp_path
):
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **options) as cluster,
        cluster.get_client() as client,
    ):
        workers = client.run(os.getpid)
        assert built(logs, scheduler=cluster.scheduler_address) == expected

        monkeypatch.setenv("SEQBENCH_HOME", str(tmp_path / "second"))
        victim = next(iter(workers))
        command = [sys.executable, "-m", "seqbench", "data", "build", "mssd", "--from", logs]
        with subprocess.Popen(
            [*command, "--scheduler", cluster.scheduler_address, "--out", "out"]
        ) as build:
            wait_for(lambda: cluster.scheduler.workers[victim].processing)
            os.kill(workers[victim], signal.SIGKILL)
        assert build.returncode == 0
        assert fingerprints(Path("out")) == expected
        assert workers[victim] not in client.run(os.getpid).values()


def test_the_official_submission_follows_the_input_files(logs, log_tables, cli):
    seqbench.build_dataset("mssd", logs)
    cli("run", TASK, "last-label", "--split", "challenge", "-o", "submission.txt")
    halves = {}
    for part in ("prehistory", "input"):
        plays = pl.concat(rows for name, rows in sorted(log_tables.items()) if part in name)
        halves[part] = plays.partition_by("session_id", as_dict=True)
    lines = [
        "01"[halves["prehistory"][key]["skip_2"][-1]] * len(later)
        for key, later in halves["input"].items()
    ]
    assert Path("submission.txt").read_text().splitlines() == lines
    assert "no split" in cli("evaluate", TASK, "submission.txt", "--split", "challenge", status=2)
