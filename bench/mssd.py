"""The streamed MSSD build beside `datasets`, on made-up logs: python -m bench.mssd [SESSIONS ...].

10M sessions are 27 GB of CSV, so past `PEER_SESSIONS` the logs are written only as an archive, as
they are handed out, and the peer is left out. The run needs 20 GB of disk.

`datasets` cannot use several processes on Python 3.15. To time that too, set PEER_PYTHON to an
older Python that has it.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tabulate import tabulate

from bench.timing import SEQBENCH, module, once

SIZES, PEER_SESSIONS = (1_000_000, 10_000_000), 2_000_000
PEER = (
    "import sys, datasets; "
    "datasets.load_dataset('csv', data_files=sys.argv[1], num_proc=int(sys.argv[2]) or None)"
)
#: A network so small that the time is that of the data's way through it.
TINY = {"embedding": 4, "track_width": 8, "summary_width": 0, "width": 8, "layers": 1}
TINY |= {"members": 1, "epochs": 1, "batch_size": 2000}


def timed(command, cache):
    """Seconds by the clock and of CPU time, and peak MiB."""
    homes = {"SEQBENCH_HOME": str(cache), "HF_HOME": str(cache), "HF_HUB_OFFLINE": "1"}
    used = once(*command, **homes)
    return used.seconds, used.cpu, used.memory


def runs(sessions, folder):
    cache, build = folder / "cache", [SEQBENCH, "data", "build", "mssd", "--from"]
    if sessions <= PEER_SESSIONS:
        subprocess.run(module("mssd_logs", folder / "loose", str(sessions)), check=True)
        peer = ["-c", PEER, folder / "loose/training_set/*.csv"]
        commands = {
            "build from loose files": [*build, folder / "loose"],
            "`datasets` on them": [sys.executable, *peer, "0"],
        }
        if python := os.environ.get("PEER_PYTHON"):
            commands["`datasets`, `num_proc=2`"] = [python, *peer, "2"]
        for name, command in commands.items():
            yield name, *timed(command, cache)
            shutil.rmtree(cache)
    subprocess.run(module("mssd_logs", folder / "logs.tar.gz", str(sessions)), check=True)
    yield "build from an archive", *timed([*build, folder / "logs.tar.gz"], cache)
    run = [SEQBENCH, "run", "sessions/mssd", "multi-rnn", "-o", folder / "predictions.parquet"]
    yield (
        "one epoch and predictions",
        *timed([*run, *(f"--set={k}={v}" for k, v in TINY.items())], cache),
    )


if __name__ == "__main__":
    rows = []
    for sessions in list(map(int, sys.argv[1:])) or SIZES:
        with tempfile.TemporaryDirectory() as folder:
            rows += [(f"{sessions:,}", *row) for row in runs(sessions, Path(folder))]
    print(tabulate(rows, ["Sessions", "Work", "s", "CPU s", "Peak MiB"], "pipe", floatfmt=".0f"))
