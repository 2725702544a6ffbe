"""Push and pull beside the plain clients, on a loopback Hub: python -m bench.hub [MEGABYTES].

Each call runs in a new process with empty caches. "process" is its whole time, as for a command,
and "call" leaves out the imports, as in a Python session. The data is made up.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl

from seqbench.core.render import Report, render
from seqbench.core.seals import file_hash
from seqbench.loaders.fingerprint import checksums, joined_checksums
from seqbench.loaders.own import described_loader
from seqbench.loaders.writing import describe, shard_name
from tests.hub.server import TOKEN, Hub

REPEATS = 3
HUB = "from huggingface_hub import HfApi, snapshot_download; api = HfApi(); "
REPO = "'lab/data', repo_type='dataset'"
OURS = "import seqbench, seqbench.hub, seqbench.loaders.hub.pushing, seqbench.listings; "
SNAPSHOT = f"snapshot_download({REPO}, revision='1.0.0')"
#: The command, if there is one, and the imports and the call.
PUSHES = {
    "seqbench": (
        "data push {} --repo lab/data",
        HUB + OURS + "seqbench.tasks()",
        "seqbench.push_dataset(folder, 'lab/data')",
    ),
    "upload_folder": (
        None,
        HUB,
        f"api.create_repo({REPO}); api.create_tag({REPO}, tag='1.0.0', revision="
        "api.upload_folder(repo_id='lab/data', repo_type='dataset', folder_path=folder).oid)",
    ),
    "push_to_hub": (
        None,
        "import datasets",
        "datasets.load_dataset(folder).push_to_hub('lab/data')",
    ),
}
PULLS = {
    "seqbench": (
        "data pull lab/data@1.0.0",
        HUB + OURS,
        "seqbench.pull_dataset('lab/data@1.0.0')",
    ),
    "snapshot_download, unverified": (None, HUB, SNAPSHOT),
    "snapshot_download, verified": (
        None,
        HUB,
        f"{SNAPSHOT}; assert not api.verify_repo_checksums({REPO}, revision='1.0.0').mismatches",
    ),
    "load_dataset": (
        None,
        "import datasets",
        "datasets.load_dataset('lab/data', revision='1.0.0')",
    ),
}
TIMED = "import sys, time; folder = sys.argv[1]\n{}\nt = time.perf_counter(); {}\nprint(time.perf_counter() - t)"  # noqa: E501


def made_up_dataset(folder, megabytes, shards):
    (folder / "data").mkdir(parents=True)
    random, splits = np.random.default_rng(0), {}
    for split, count in (("train", shards), ("dev", 1), ("test", 1)):
        rows = int(megabytes * 1e6 / (shards + 2) / 64)
        parts = [pl.DataFrame(random.random((rows, 8))).with_row_index("id") for _ in range(count)]
        fingerprint = joined_checksums([checksums(part) for part in parts])
        names = [shard_name(split, fingerprint, number) for number in range(count)]
        for name, part in zip(names, parts, strict=True):
            part.write_parquet(folder / name)
        files = {name: file_hash(folder / name) for name in names}
        splits[split] = {
            "rows": rows * count,
            "fingerprint": fingerprint,
            "files": files,
            "audit": {},
        }
    about = {"licence": "Made up.", "may_redistribute": True, "citation": "None."}
    describe(folder, described_loader(name="data", version="1.0.0", **about), "1.0.0", splits)


def run(hub, words):
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {
            **dict.fromkeys(("HF_HOME", "SEQBENCH_HOME"), home),
            **dict.fromkeys(("HF_HUB_DISABLE_XET", "HF_HUB_DISABLE_TELEMETRY"), "1"),
            **dict.fromkeys(("HF_HUB_OFFLINE", "HF_UPDATE_DOWNLOAD_COUNTS"), "0"),
            "HF_ENDPOINT": hub.url,
            "HF_TOKEN": TOKEN,
        }
        hub.log.clear()
        started = time.perf_counter()
        done = subprocess.run(
            [sys.executable, *words], env=environment, capture_output=True, text=True
        )
        if done.returncode:
            sys.exit(done.stderr)
        return time.perf_counter() - started, done.stdout


def measured(hub, folder, ways, before):
    """The least of several times. The ways take turns, so that all meet the same load."""
    times = {name: [] for name in ways}
    for _ in range(REPEATS):
        for name, (command, imports, call) in ways.items():
            before()
            whole, printed = run(hub, ["-c", TIMED.format(imports, call), folder])
            if command:
                before()
                words = [word.format(folder) for word in command.split()]
                whole, _ = run(hub, ["-m", "seqbench", *words])
            times[name].append((whole, json.loads(printed.split()[-1]), len(hub.log)))
    return [[name, *map(min, zip(*own, strict=True))] for name, own in times.items()]


def main(large=200):
    hub, rows = Hub(), []

    def forget():
        hub.repos.clear()
        hub.uploads.clear()

    for megabytes, shards in ((1, 1), (int(large), 14)):
        with tempfile.TemporaryDirectory() as folder:
            made_up_dataset(Path(folder), megabytes, shards)
            size = f"{megabytes} MB in {shards + 2} files"
            rows += [[size, "push", *row] for row in measured(hub, folder, PUSHES, forget)]
            forget()
            run(hub, ["-m", "seqbench", "data", "push", folder, "--repo", "lab/data"])
            rows += [[size, "pull", *row] for row in measured(hub, folder, PULLS, lambda: None)]
    print(render(Report(["data", "job", "with", "process, s", "call, s", "requests"], rows)))


if __name__ == "__main__":
    main(*sys.argv[1:])
