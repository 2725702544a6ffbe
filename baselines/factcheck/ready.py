"""The pipeline's default models: fitted on first use, and then kept in the cache."""

import shutil
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import polars as pl

from seqbench.baselines.factcheck.stances import Reader
from seqbench.baselines.factcheck.verdict import VerdictModel
from seqbench.baselines.model import Model
from seqbench.baselines.saving import load_model
from seqbench.core.errors import InputError
from seqbench.core.home import cache_folder
from seqbench.core.paths import user_path
from seqbench.core.progress import say
from seqbench.core.seals import is_sealed, read_sealed, seal, write_sealed
from seqbench.core.writes import locked
lazy from seqbench.baselines.factcheck import examples
lazy from seqbench.baselines.running import run

RANKER, RANKER_TASK = "tfidf-ranker", "debates/clef2019"
#: Raise it when the stances, the features or the examples change, so that kept weights lapse.
_RECIPE = 1


def _default_ranker() -> tuple[Model[object], pl.Schema]:
    folder = cache_folder("factcheck", "ranker", RANKER)
    with locked(folder.parent):
        with suppress(InputError):
            if is_sealed(folder):
                return load_model(folder)
        shutil.rmtree(folder, ignore_errors=True)
        run(RANKER_TASK, RANKER, save=folder)
        seal(folder)
        return load_model(folder)


def sentence_ranker(folder: str | Path | None) -> tuple[Model[object], pl.Schema]:
    """A saved model of check-worthiness, and the columns that it reads."""
    if folder is None:
        return _default_ranker()
    model, schema = load_model(user_path(folder))
    if model.context.task.kind.prediction != "score" or "text" not in schema:
        raise InputError(
            f"{folder} holds a model of {model.context.task.name}, which does not rank sentences. "
            f"Save one with: seqbench run {RANKER_TASK} MODEL -o scores.csv --save DIR"
        )
    return model, schema


def verdict_model(reader: Reader) -> VerdictModel:
    name = f"{_RECIPE}-{reader.entailment.digest}-{reader.encoder.digest}.json"
    path = cache_folder("factcheck", "verdicts", name)
    if kept := read_sealed(path):
        return VerdictModel(**kept)
    say("Fitting the verdict step, once. On a CPU this takes minutes, and it resumes if stopped.")
    model = VerdictModel.fit(examples.fitting_examples(reader))
    write_sealed(path, asdict(model))
    return model
