"""Datasets and saved models to and from the Hub, and how two versions differ."""

import tempfile
from pathlib import Path

from seqbench.core.errors import InputError, listed
from seqbench.core.paths import user_path
from seqbench.core.progress import say, working
from seqbench.core.writes import check_unused, copy_to_new
from seqbench.loaders.dataset import MANIFEST, TASK_FILE, Dataset, inside
from seqbench.loaders.hub.address import Address, in_namespace
lazy from seqbench.baselines.sharing import model_release, pull_saved
lazy from seqbench.benchmarks.catalogue import DEMO_TASKS, TASKS, find_task
lazy from seqbench.benchmarks.task import Task
lazy from seqbench.benchmarks.task_file import files_of, write_portable
lazy from seqbench.core.outputs import check_spared
lazy from seqbench.core.tables.writer import file_form, write_table
lazy from seqbench.loaders.catalogue import DATASETS
lazy from seqbench.loaders.difference import Difference, difference
lazy from seqbench.loaders.hub.publishing import Pushed, publish
lazy from seqbench.loaders.hub.pulling import pull
lazy from seqbench.loaders.hub.pushing import push
lazy from seqbench.loaders.hub.snapshot import Snapshot
lazy from seqbench.loaders.hub.withholding import withholding
lazy from seqbench.loaders.store import build, versions_folder


def _local(name: str | Path) -> tuple[Dataset, Task | None] | None:
    """By a dataset's name, perhaps with @VERSION, a task's name or file, or a folder."""
    path, (listed_name, _, version) = user_path(name), str(name).partition("@")
    if isinstance(name, str) and listed_name in DATASETS.names():
        loader = DATASETS[listed_name]
        if not version or (version == loader.version and loader.fingerprints):
            return build(loader), None
        if not (folder := inside(versions_folder(loader), version)).is_dir():
            built = sorted(m.parent.name for m in folder.parent.glob(f"[!.]*/{MANIFEST}"))
            raise InputError(f"{name} is not built. The cache has {listed(built) or 'no version'}.")
        return Dataset.open(folder), None
    is_task_file = path.suffix.lower() == ".toml" or (path / TASK_FILE).is_file()
    if is_task_file or name in (*TASKS.names(), *DEMO_TASKS.own):
        task = find_task(name)
        return build(task.dataset) if task.dataset and not task.file else task.built(), task
    return (Dataset.open(path), None) if path.is_dir() else None


def _tasks_on(dataset: Dataset) -> list[Task]:
    tasks = (task for catalogue in (TASKS, DEMO_TASKS) for _, task in catalogue.items())
    return [t for t in tasks if t.dataset and t.dataset.name == dataset.manifest["name"]]


def _without_labels(dataset: Dataset, tasks: list[Task], folder: Path) -> Dataset:
    if not tasks:
        raise InputError("No task says which columns are the labels. Push a task's name or file.")
    if leaky := [task.name for task in tasks if task.cross_validated or task.turn]:
        raise InputError(
            f"Models of {leaky[0]} learn from the ranked rows: no label can be hidden."
        )
    for split in {task.splits[0] for task in tasks} & dataset.fingerprints.keys():
        if not dataset.withheld(split):
            shown = {"id", *(name for task in tasks for name in task.inputs)}
            shown -= {task.kind.target for task in tasks}
            dataset = withholding(dataset, split, shown, Path(tempfile.mkdtemp(dir=folder)))
            say(f"Withholding {listed(dataset.withheld(split))} of the {split} split.")
    return dataset


@working("Pushing the dataset")
def push_dataset(
    name: str | Path,
    repo: str | None = None,
    *,
    public: bool = False,
    have_permission: bool = False,
    hide_labels: bool | None = None,
) -> Pushed:
    """Publishes a dataset, a task's data or a folder in one commit, tagged with its version.

    The repository is private unless `public`, which data that may not be redistributed takes only
    with `have_permission`. Test labels stay out where the task hides them; `hide_labels` overrules.
    """
    dataset, task = _local(name) or (build(DATASETS[str(name)]), None)
    about = dataset.manifest
    if not (repo := repo or in_namespace(about["name"])):
        raise InputError("Name the repository with --repo OWNER/NAME, or set SEQBENCH_HUB.")
    if public and about.get("may_redistribute") is not True and not have_permission:
        raise InputError(
            f"{about['name']} is not marked as free to redistribute, so it stays private. If its "
            f"owners allow it, add --have-permission. Its licence: {about.get('licence')}"
        )
    tasks = [*([task] if task and task.file else []), *_tasks_on(dataset)]
    are_hidden = any(task.hidden_labels for task in tasks)
    if public and are_hidden and hide_labels is False:
        raise InputError(f"The test labels of {about['name']} are hidden, and are never public.")
    with tempfile.TemporaryDirectory() as scratch:
        if hide_labels or (are_hidden and hide_labels is None):
            dataset = _without_labels(dataset, tasks, Path(scratch))
        task_file = write_portable(task, Path(scratch)) if task and task.file else None
        return _told(push(dataset, repo, public, task_file))


def _told(pushed: Pushed) -> Pushed:
    say(f"Pushed as commit {pushed.commit}." if pushed.changed else "The Hub has it already.")
    return pushed


@working("Pulling the dataset")
def pull_dataset(address: str, *, out: str | Path | None = None) -> Path:
    """Fetches and verifies `ID[@REVISION]`. Returns its folder in the cache, or the copy `out`."""
    check_unused(out)
    name, at, revision = address.partition("@")
    repo = name if "/" in name else in_namespace(name) or name
    snapshot = Snapshot.of(Address.parse(repo + at + revision))
    if MANIFEST in snapshot.listing.hashes:
        pull(snapshot)
    else:
        say(
            f"seqbench did not publish {snapshot.address}, so all its files are pulled as they are."
        )
        snapshot.fetch(snapshot.listing.hashes)
        snapshot.remember()
    return copy_to_new(snapshot.folder, out)


def _version(name: str | Path, output: str | Path | None) -> Dataset:
    if found := _local(name):
        if output and found[1]:
            check_spared(files_of(found[1]), output)
        return found[0]
    if isinstance(name, Path) or name.count("/") != 1 or name.startswith((".", "/", "~")):
        raise InputError(f"{name} is not a dataset, a task, a folder or OWNER/NAME@REVISION.")
    return pull(Snapshot.of(Address.parse(name)))


@working("Comparing the datasets")
def diff_datasets(
    old: str | Path, new: str | Path, *, output: str | Path | None = None
) -> Difference:
    """Each is a dataset's name, `NAME@VERSION`, a task, a folder, or `ID@REVISION` on the Hub."""
    if output is not None:
        file_form(output)
    result = difference(_version(old, output), _version(new, output))
    if output is not None:
        write_table(result.for_file(file_form(output)), output)
    return result


@working("Pushing the model")
def push_model(
    folder: str | Path,
    repo: str,
    *,
    tag: str | None = None,
    public: bool = False,
    dataset: str | None = None,
) -> Pushed:
    """Publishes a saved model with a card of its results. `dataset` is its data's id on the Hub."""
    with tempfile.TemporaryDirectory() as scratch:
        release = model_release(user_path(folder), tag, dataset, Path(scratch))
        return _told(publish(release, repo, public))


@working("Pulling the model")
def pull_model(address: str, *, out: str | Path | None = None) -> Path:
    """Fetches and verifies a saved model. Returns a folder for `predict`."""
    check_unused(out)
    return copy_to_new(pull_saved(Snapshot.of(Address.parse(address, "model"))), out)
