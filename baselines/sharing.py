"""A saved model as a repository on the Hub, with a card that holds its results."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from huggingface_hub import EvalResult, EvalResultEntry, ModelCardData, eval_result_entries_to_yaml

from seqbench.baselines.saving import FILES, check_whole, description_of
from seqbench.baselines.secrets import secrets_in
from seqbench.core.errors import InputError, listed, quoted
from seqbench.core.progress import say
from seqbench.core.render import Report, markdown_text, one_line, render
from seqbench.core.writes import write_text
from seqbench.loaders.dataset import CARD
from seqbench.loaders.hub.address import Address, in_namespace
from seqbench.loaders.hub.client import matches
from seqbench.loaders.hub.publishing import Release
from seqbench.loaders.hub.snapshot import Snapshot

_RESULTS = ".eval_results/seqbench.yaml"

type Saved = Mapping[str, Any]


def _dataset_on_hub(saved: Saved, given: str | None) -> Address | None:
    name, _, pin = saved.get("results", {}).get("data", "").partition("@")
    usual = in_namespace(f"{name}@{pin.partition('#')[0]}") if pin else None
    own = saved.get("declaration")
    address = given or (own.get("hub") if own else usual)
    return Address.parse(address) if address else None


def _values(saved: Saved) -> dict[str, float]:
    metrics = saved.get("results", {}).get("metrics", {})
    return {key: about["value"] for key, about in metrics.items() if about["value"] is not None}


def _header(saved: Saved, dataset: Address | None) -> str:
    results = saved.get("results", {})
    name, _, pin = results.get("data", "").partition("@")
    scores = [
        EvalResult(
            task_type="other",
            task_name=saved["task"],
            dataset_type=dataset.repo if dataset else name,
            dataset_name=name,
            dataset_split=results["split"],
            dataset_revision=dataset.revision if dataset else pin,
            metric_type=key,
            metric_value=value,
            metric_args={"signature": results["signature"]},
        )
        for key, value in _values(saved).items()
    ]
    return ModelCardData(
        model_name=saved["model"],
        library_name="seqbench",
        tags=["seqbench"],
        datasets=[dataset.repo] if dataset else None,
        eval_results=scores or None,
    ).to_yaml()


def _results_section(results: Saved) -> list[str]:
    rows = [[key, s["value"], s["low"], s["high"]] for key, s in results["metrics"].items()]
    facts = [
        f"On {results['rows']:,} rows of the {markdown_text(results['split'])} split, as scored "
        "by the run that saved this model.",
        *["The data is made up."] * results["made_up"],
        *["The scores pool the folds' models; this one was then fitted on all the folds."]
        * results["folds"],
    ]
    table = render(Report(["Metric", "Value", "95% from", "to"], rows), "markdown")
    return ["## Results", " ".join(facts), table, f"    {one_line(results['signature'])}"]


def _card(saved: Saved, dataset: Address | None) -> str:
    code = ["--code", f"model.py:{saved['code']['class']}"] if "code" in saved else []
    use = shlex.join(["seqbench", "predict", "model", "INPUT", "-o", "predictions.csv", *code])
    settings = [
        [key, str(value)] for key, value in (saved["settings"] | {"seed": saved["seed"]}).items()
    ]
    sections = [
        f"---\n{_header(saved, dataset)}\n---",
        f"# {markdown_text(saved['model'])} for {markdown_text(saved['task'])}",
        "A model saved by seqbench. Its files are JSON, safetensors and Parquet, and hold no code."
        + " You need its class from its authors." * bool(code),
        f"    seqbench model pull OWNER/NAME --out model\n    {one_line(use)}",
        *(_results_section(saved["results"]) if "results" in saved else []),
        "## Settings",
        render(Report(["Setting", "Value"], settings), "markdown"),
    ]
    return "\n\n".join(sections) + "\n"


def _entries(saved: Saved, dataset: Address) -> str:
    """The Hub's entries name no metric, so each metric has a task id of its own."""
    entries = [
        EvalResultEntry(
            dataset_id=dataset.repo,
            dataset_revision=dataset.revision,
            task_id=f"{saved['task']}/{key}",
            value=value,
            notes=saved["results"]["signature"],
        )
        for key, value in _values(saved).items()
    ]
    return yaml.safe_dump(eval_result_entries_to_yaml(entries), sort_keys=False)


def model_release(folder: Path, tag: str | None, dataset: str | None, scratch: Path) -> Release:
    saved, files = description_of(folder), {name: folder / name for name in FILES}
    check_whole(folder, saved)
    try:
        if keys := secrets_in(saved["settings"]):
            raise InputError(
                f"{folder} holds the setting {listed(keys)}, which would be published. Let the "
                "model read it from the environment, and save it again."
            )
        data = _dataset_on_hub(saved, dataset)
        pages = {CARD: _card(saved, data)}
        pages |= {_RESULTS: _entries(saved, data)} if data and _values(saved) else {}
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{folder} holds no whole saved model: {error!r}") from error
    if "results" not in saved:
        say("This model was saved without scores, so its card has no results.")
    for name, text in pages.items():
        write_text(scratch / name, text)

    def check_same(snapshot: Snapshot) -> None:
        if not all(matches(snapshot.listing.hashes.get(n), path) for n, path in files.items()):
            raise InputError(f"The tag {quoted(tag)} names another model. Give a new --tag.")

    return Release(
        type="model",
        message=one_line(f"Publish {saved['model']} for {saved['task']}"),
        files=files | {name: scratch / name for name in pages},
        tag=tag,
        marker=FILES[0],
        check_same=check_same,
        superseded=lambda _: [_RESULTS],
    )


def pull_saved(snapshot: Snapshot) -> Path:
    """Only a saved model's own files are fetched, whatever else the repository holds."""
    there = snapshot.listing.hashes
    if FILES[0] in there:  # first, since a newer format may have other files
        description_of(snapshot.fetch(FILES[:1])[0].parent)
    if not there.keys() >= set(FILES):
        raise InputError(f"{snapshot.address} is not a model that seqbench saved.")
    snapshot.fetch([*FILES, *(there.keys() & {CARD})])
    snapshot.remember()
    return snapshot.folder
