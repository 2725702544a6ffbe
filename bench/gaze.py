"""Times reading EyeLink files and cross-validating, beside pymovements and scikit-learn.

The recordings are made up. Run: python -m bench.gaze
"""

import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
lazy from unittest import mock

lazy import numpy as np
lazy import pymovements
lazy from sklearn.linear_model import LogisticRegression

import seqbench
from bench.timing import SEQBENCH, cpu_seconds
lazy from seqbench.analyses.gaze.monte_carlo import monte_carlo
lazy from seqbench.analyses.gaze.permutation import permutation_test
lazy from seqbench.analyses.gaze.readings import readings_in, task_rows
lazy from seqbench.benchmarks.arrays import Floats
lazy from seqbench.benchmarks.catalogue import find_task
lazy from seqbench.core.render import Report, render


def write_asc(path: Path, seconds: int) -> None:
    """At 1,000 Hz, with four fixations a second and a trial every ten seconds."""
    dice = np.random.default_rng(0)
    with path.open("w") as file:
        for start in range(0, 1000 * seconds, 250):
            if start % 10_000 == 0:
                file.write(f"MSG\t{start} TRIALID s{start}\nSTART\t{start} \tRIGHT\tSAMPLES\n")
                file.write("SAMPLES\tGAZE\tRIGHT\tRATE\t1000.00\n")
            place = "\t".join(f"{value:.1f}" for value in dice.uniform(0, 1000, 2))
            file.write(f"SFIX R   {start}\n")
            file.writelines(f"{start + at}\t{place}\t900.0\t...\n" for at in range(250))
            file.write(f"EFIX R   {start}\t{start + 249}\t250\t{place}\t900\n")


def by_scikit_learn(features: Floats, labellings: Floats, alpha: float) -> Floats:
    model = LogisticRegression(alpha=alpha, solver="newton-cholesky")
    return np.array([[*model.fit(features, y).coef_[0], *model.intercept_] for y in labellings])


def seconds_for(job: Callable[[], object]) -> float:
    def once() -> float:
        started = cpu_seconds()
        job()
        return cpu_seconds() - started

    return min(once() for _ in range(2))


def process(*words: str | Path) -> None:
    subprocess.run(words, check=True, capture_output=True)


def detected_by_pymovements(file: Path) -> None:
    samples = pymovements.gaze.from_asc(file).samples
    points = samples["pixel"].list.to_array(2).to_numpy()
    pymovements.events.ivt(np.gradient(points, axis=0) * 1000, None, 100, 1000)


def import_timings(scratch: Path, seconds: int) -> Iterator[tuple[str, float, str, float]]:
    file, outs = scratch / "reader.asc", (scratch / f"{seconds}-{n}" for n in count())
    write_asc(file, seconds)
    script = "import sys, pymovements; pymovements.gaze.from_asc(sys.argv[1], events=True)"
    sides: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        "command": (
            lambda: process(SEQBENCH, "data", "import-gaze", file, "-o", next(outs)),
            lambda: process(sys.executable, "-c", script, file),
        ),
        "Python": (
            lambda: seqbench.import_gaze(file, out=next(outs)),
            lambda: pymovements.gaze.from_asc(file, events=True),
        ),
        "Python, detecting": (
            lambda: seqbench.import_gaze(file, out=next(outs), detect="ivt"),
            lambda: detected_by_pymovements(file),
        ),
    }
    for way, (ours, peer) in sides.items():
        yield f"{seconds} s of ASC, {way}", seconds_for(ours), "pymovements", seconds_for(peer)


def main() -> None:
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as scratch:
        timings = [row for seconds in (30, 600) for row in import_timings(Path(scratch), seconds)]
    rows = task_rows(find_task("gaze/fakenewsperception"))
    jobs = {
        "200 draws": ("ensemble", lambda: monte_carlo(readings_in(rows), 200, (0.5, 0.25), 0)),
        "9 permutations": ("scanpath", lambda: permutation_test(rows, 9, 0)),
    }
    for name, (module, job) in jobs.items():
        ours = seconds_for(job)
        with mock.patch(f"seqbench.baselines.gaze.{module}.fit_each", by_scikit_learn):
            timings.append((name, ours, "scikit-learn's fits", seconds_for(job)))
    header = ["job", "CPU seconds", "peer", "its seconds", "times as fast"]
    print(render(Report(header, [[*row, row[3] / row[1]] for row in timings])))


if __name__ == "__main__":
    main()
