"""`seqbench evaluate` beside its peers, as whole processes: python -m bench.scoring [NAME ...]."""

import compileall
import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tabulate import tabulate

import seqbench
from bench.timing import SEQBENCH, measured, module

# ranx needs an older NumPy, so `make bench` keeps it apart.
RANX = Path(sys.prefix, "ranx")


@dataclass(frozen=True)
class Case:
    kind: str
    inputs: dict
    peers: tuple[str, ...]
    tolerance: float = 1e-6
    on_frames: bool = False


M2 = {"rows": 2_000_000}
CASES = {
    "macro-F1, 2M rows, 26 groups": Case(
        "labels", M2 | {"groups": 26}, ("macro_f1",), on_frames=True
    ),
    "AUC, 2M rows": Case("scores", M2, ("auc",), on_frames=True),
    # pytrec_eval holds scores as 32-bit floats and breaks ties by id.
    "MAP, 2M rows, 2,000 groups": Case(
        "ranking", M2 | {"groups": 2000}, ("pytrec_map", "ranx_map"), 1e-5, True
    ),
    "skips, 2M sessions": Case("skips", M2, ("skips_loop",), on_frames=True),
    "nDCG, 20,000 lists of 100": Case("lists", M2, ("pytrec_ndcg", "ranx_ndcg"), 1e-5, True),
    "nDCG, 1,000 lists of 100": Case("lists", {"rows": 100_000}, ("pytrec_ndcg",), 1e-5, True),
    "macro-F1, 7,000 rows": Case("labels", {"rows": 7000}, ("macro_f1",), on_frames=True),
    "AUC and interval, 100,000 rows": Case("scores", {"rows": 100_000}, ("auc_with_interval",)),
    "MAP, 400,000 groups of 5": Case("ranking", M2 | {"groups": 400_000}, ("pytrec_map",), 1e-5),
    "AUC, 2M ids of 77 letters": Case("scores", M2 | {"id_style": "long"}, ("auc",)),
    "AUC, 2M rows, ten scores": Case("scores", M2 | {"decimals": 0}, ("auc",)),
    "macro-F1, 2M rows, Parquet": Case(
        "labels", M2 | {"groups": 26, "form": "parquet"}, ("macro_f1",)
    ),
    "skips, 3.1M long ids": Case(
        "skips", {"rows": 3_100_000, "id_style": "session"}, ("skips_loop",)
    ),
    "skips, 31M long ids": Case("skips", {"rows": 31_000_000, "id_style": "session"}, ()),
}


def compare(name, case, folder):
    subprocess.run(module("inputs", folder, case.kind, json.dumps(case.inputs)), check=True)
    gold, predictions = (
        f"{folder}/{n}.{case.inputs.get('form', 'csv')}" for n in ("gold", "predictions")
    )
    ours = measured(
        SEQBENCH, "evaluate", f"custom/{case.kind}", predictions, "--gold", gold, "--json"
    )
    value = next(iter(json.loads(ours.output)["metrics"].values()))["value"]
    floor = measured(*module("peers", "polars_join", gold, predictions)) if case.peers else None
    own = [name, ours.seconds, ours.cpu, ours.memory]
    processes = [] if case.peers else [own]
    for peer in case.peers:
        environment = {"PYTHONPATH": str(RANX)} if peer.startswith("ranx") else {}
        theirs = measured(*module("peers", peer, gold, predictions), **environment)
        if abs(float(theirs.output) - value) > case.tolerance:
            sys.exit(f"{name}: seqbench gives {value} and {peer} gives {float(theirs.output)}")
        others = [peer, theirs.seconds, theirs.cpu, theirs.memory]
        processes.append([*own, *others, theirs.cpu / ours.cpu, floor.cpu])
    frames = []
    if case.on_frames:
        times = json.loads(
            subprocess.check_output(module("frames", case.kind, case.peers[0], gold, predictions))
        )
        ours, in_order, both, call = (
            times["ours"],
            times["ours in order"],
            times["merge"] + times["call"],
            times["call"],
        )
        frames.append([name, ours, both, both / ours, in_order, call, call / in_order])
    return processes, frames


if __name__ == "__main__":
    # As pip does for an ordinary install, and did for the peers.
    compileall.compile_dir(Path(seqbench.__file__).parent, quiet=1)
    processes, frames = [], []
    for name, case in CASES.items():
        if any(word in name for word in sys.argv[1:] or [""]):
            print(name, file=sys.stderr)
            with tempfile.TemporaryDirectory() as folder:
                more_processes, more_frames = compare(name, case, folder)
            processes, frames = processes + more_processes, frames + more_frames
    header = ["Work", "s", "CPU s", "MiB", "Peer", "Its s", "Its CPU s", "Its MiB", "CPU ratio"]
    forms = ["", ".2f", ".2f", ".0f"] * 2 + [".1f", ".2f"]
    print(tabulate(processes, [*header, "Polars join, CPU s"], "pipe", floatfmt=forms))
    header = [
        "Frames, in CPU time",
        "Shuffled, s",
        "Merge and call, s",
        "Ratio",
        "In order, s",
        "Bare call, s",
        "Ratio",
    ]
    print(
        "\n"
        + tabulate(frames, header, "pipe", floatfmt=["", ".3f", ".3f", ".1f", ".3f", ".3f", ".1f"])
    )
    print(f"\nseqbench --help: {measured(SEQBENCH, '--help').seconds:.3f} s")
