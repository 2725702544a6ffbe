"""`seqbench analyse gaze`."""

from collections.abc import Sequence
from pathlib import Path

from seqbench.analyses.gaze.mixed import mixed_models
from seqbench.analyses.gaze.monte_carlo import monte_carlo
from seqbench.analyses.gaze.permutation import permutation_test
from seqbench.analyses.gaze.readings import readings_in, task_rows
from seqbench.benchmarks.catalogue import find_task
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError, counted
from seqbench.core.findings import Findings
from seqbench.core.paths import user_path
from seqbench.loaders.dataset import TASK_FILE
from seqbench.loaders.gaze.lab.folder import ACCOUNT
lazy from seqbench.analyses.gaze.curves import plot_findings
lazy from seqbench.analyses.gaze.scanpaths import imported_trials, plot_scanpaths, task_trials
lazy from seqbench.core.figures import check_form

MOST_DRAWS = 100_000


def _check(draws: int, permutations: int, shares: tuple[float, float], seed: int) -> None:
    if not (1 <= draws <= MOST_DRAWS and 0 <= permutations <= MOST_DRAWS):
        raise InputError(f"--draws is from 1, and --permutations from 0, to {MOST_DRAWS:,}.")
    if not all(0 < share < 1 for share in shares):
        raise InputError("--test-readers and --test-items are shares above 0 and below 1.")
    if seed < 0:
        raise InputError("The seed must be 0 or more.")


def study(
    task: str | Path | Task = "gaze/fakenewsperception",
    *,
    draws: int = 1000,
    test_readers: float = 0.5,
    test_items: float = 0.25,
    permutations: int = 0,
    seed: int = 0,
    plot: str | Path | None = None,
    scanpaths: str | Path | None = None,
    screen: str | Sequence[str] = (),
    reader: str | Sequence[str] = (),
) -> Findings:
    """Tests each measure, and cross-validates the model of Hansen et al. 2020."""
    _check(draws, permutations, (test_readers, test_items), seed)
    for picture in filter(None, (plot, scanpaths)):
        check_form(Path(picture))
    screens, readers = ([one] if isinstance(one, str) else one for one in (screen, reader))
    if (screens or readers) and not scanpaths:
        raise InputError("--screen and --reader choose the trials for --scanpaths. Give that too.")
    folder = None if isinstance(task, Task) else user_path(task)
    if folder and (folder / ACCOUNT).is_file() and not (folder / TASK_FILE).is_file():
        if not scanpaths or plot:
            raise InputError(f"{folder} has too few labels for a task. Only --scanpaths applies.")
        plot_scanpaths(*imported_trials(folder), screens, readers, Path(scanpaths))
        return Findings({}, (f"{folder} has too few labels for a task, so nothing was tested.",))

    task = find_task(task)
    rows = task_rows(task)
    if scanpaths:
        built = task.dataset.built if task.dataset and "fixations" not in rows else None
        trials = imported_trials(built) if built else task_trials(rows)
        plot_scanpaths(*trials, screens, readers, Path(scanpaths))
    readings = readings_in(rows)
    validated, scored = monte_carlo(readings, draws, (test_readers, test_items), seed)
    tables = {"Mixed models": mixed_models(readings), **validated}
    notes = [
        f"{task.name}: {counted(readings['reader'].n_unique(), 'reader')} and "
        f"{counted(len(rows), 'item')}.{' The data is made up.' * task.made_up}",
        "Effects are in within-reader standard deviations. p takes readers as sampled, as Hansen "
        "et al. 2020 do; a claim about other items needs p_over_items. Neither is adjusted for "
        "testing five measures.",
        f"gaze-ensemble was scored on {scored:,} of {counted(draws, 'draw')}, each holding out "
        f"{test_readers:.0%} of the readers and {test_items:.0%} of the items. low and high span "
        "95% of the draws; they are no interval for the mean.",
    ]
    if permutations:
        tables["Permutation test"] = permutation_test(rows, permutations, seed)
        notes.append(f"The labels were shuffled {counted(permutations, 'time')}.")
    if plot:
        plot_findings(tables, task.name + " (made up)" * task.made_up, Path(plot))
    return Findings(tables, tuple(notes))
