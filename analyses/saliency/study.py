"""`seqbench analyse saliency`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from seqbench.analyses.saliency.texts import LEAST_TEXTS, labelled_texts
from seqbench.baselines.neural.checkpoint import checkpoint_folder
from seqbench.baselines.neural.words import vocabulary_of
from seqbench.core.errors import InputError, counted, listed
from seqbench.core.extras import require_extra
from seqbench.core.findings import Findings
from seqbench.core.progress import say
from seqbench.core.tables.reader import Source
lazy from seqbench.analyses.saliency.classifiers import Texts, macro_f1
lazy from seqbench.analyses.saliency.diagnosis import Diagnosis
lazy from seqbench.analyses.saliency.explainers import EXPLAINERS
lazy from seqbench.analyses.saliency.networks import NETWORKS, Classifier, Pretrained
lazy from seqbench.analyses.saliency.picture import Example, plot_saliency
lazy from seqbench.core.figures import check_form

#: Each property, and whether more of it is better.
PROPERTIES = {
    "agreement": True,
    "confidence": False,
    "faithfulness": False,
    "rationale": True,
    "dataset": True,
}
_MOST_TEXTS, _MOST_SEEDS, _VOCABULARY = 3000, 10, 30_000
_MEANINGS = (
    "agreement: mean average precision against human rationales. confidence: the error of "
    "reading the model's confidence off the weights (lower is better). faithfulness: the area "
    "under macro-F1 as the weightiest words are masked (lower is better). rationale and dataset: "
    "consistency between models and between texts, as Spearman's rho. random is the control."
)


def _chosen(names: str | Sequence[str], known: Iterable[str], option: str) -> list[str]:
    asked = [names] if isinstance(names, str) else list(names)
    if set(asked) - set(known):
        raise InputError(f"--{option} must be one of {listed(known)}.")
    return [name for name in known if name in asked or not asked]


def _mean_ranks(rows: pl.DataFrame) -> pl.DataFrame:
    ranks = [
        pl.col(name).rank(descending=more).over("network") for name, more in PROPERTIES.items()
    ]
    means = rows.select("explainer", *ranks).group_by("explainer", maintain_order=True).mean()
    return means.with_columns(all=pl.mean_horizontal(*PROPERTIES)).sort("all", maintain_order=True)


def study(
    data: Source = None,
    *,
    network: str | Sequence[str] = (),
    explainer: str | Sequence[str] = (),
    texts: int = 200,
    seeds: int = 2,
    seed: int = 0,
    encoder: str | None = None,
    plot: str | Path | None = None,
) -> Findings:
    """The diagnostic study of Atanasova et al. 2020, on tweets or on your table `data`."""
    require_extra("torch", "The saliency study")
    if not (
        LEAST_TEXTS <= texts <= _MOST_TEXTS and 1 <= seeds <= _MOST_SEEDS and 0 <= seed < 2**31
    ):
        raise InputError(
            f"--texts is from {LEAST_TEXTS} to {_MOST_TEXTS:,}, --seeds from 1 to {_MOST_SEEDS}, "
            "and --seed from 0."
        )
    if plot:
        check_form(Path(plot))
    splits = labelled_texts(data)
    networks = _chosen(network, NETWORKS, "network")
    explainers = list(dict.fromkeys([*_chosen(explainer, EXPLAINERS, "explainer"), "random"]))
    builders: dict[str, Callable[..., Classifier]] = {name: NETWORKS[name] for name in networks}
    if encoder:
        if "transformer" not in builders:
            raise InputError("--encoder takes the transformer's place. Add --network transformer.")
        checkpoint_folder(encoder)
        builders["transformer"] = partial(Pretrained, encoder=encoder)
    labels = sorted({label for rows in splits.values() for label in rows["label"]})
    vocabulary = vocabulary_of(splits["train"]["words"], _VOCABULARY)
    if not vocabulary:
        raise InputError("No word comes twice in the training texts, so there is nothing to learn.")
    sample = splits["test"].sample(min(texts, len(splits["test"])), shuffle=True, seed=seed)
    numbered = {
        n: Texts.of(rows, vocabulary, labels) for n, rows in (splits | {"sample": sample}).items()
    }
    marked = sample["marked"].to_list()
    diagnosis = Diagnosis(numbered, marked, len(labels), range(seed, seed + seeds))
    scores, found, weights = [], [], {}
    for name, build in builders.items():
        models = diagnosis.models(name, partial(build, vocabulary, len(labels)))
        tested = np.mean([macro_f1(model, numbered["test"]) for model in models[:seeds]])
        scores.append({"network": name, "macro_f1": float(tested)})
        for one in explainers:
            say(f"{name}: explaining with {one}")
            measures, weights[one] = diagnosis.measured(one, models)
            found.append({"network": name, "explainer": one} | measures)
    rows = pl.DataFrame(found).select(
        "network", "explainer", pl.col(*PROPERTIES, "ms_a_text").cast(float)
    )
    if plot:
        title = "tweet-sentiment-extraction" if data is None else "Your texts"
        plot_saliency(
            rows, PROPERTIES, Example.among(sample, weights, networks[-1]), title, Path(plot)
        )
    partly = sum(any(marks) and not all(marks) for marks in marked)
    note = (
        f"{len(sample):,} of {counted(len(splits['test']), 'test text')} were explained. Of these, "
        f"{partly:,} are marked in part. Means over {counted(seeds, 'seed')}."
    )
    tables = {"Classifiers": pl.DataFrame(scores), "Properties": rows}
    return Findings(tables | {"Mean ranks": _mean_ranks(rows)}, (note, _MEANINGS))
