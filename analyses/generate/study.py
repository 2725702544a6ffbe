"""`seqbench analyse generate`."""

import json
import math
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from seqbench.analyses.generate.articles import (
    FEWEST_ARTICLES,
    held_apart,
    read_articles,
    read_headlines,
)
from seqbench.analyses.generate.perplexity import (
    MISMATCHED,
    PERPLEXITY,
    TUNED,
    UNTUNED,
    perplexity_tables,
)
from seqbench.analyses.generate.writing import GENERATED, MARK, WORDS_OF_A_COPY, prompt, written
from seqbench.baselines.model import Context
from seqbench.baselines.neural.checkpoint import checkpoint_digest
from seqbench.benchmarks.catalogue import find_task
from seqbench.core.errors import InputError, counted
from seqbench.core.extras import require_extra
from seqbench.core.findings import Findings
from seqbench.core.home import cache_folder
from seqbench.core.outputs import check_outputs, check_outside, write_for_people
from seqbench.core.paths import user_path
from seqbench.core.progress import say
from seqbench.core.render import markdown_text
from seqbench.core.tables.reader import Source, is_path
from seqbench.core.writes import check_unused, locked, new_folder, write_text
from seqbench.loaders.news.reuters_headlines import REUTERS_HEADLINES
from seqbench.loaders.splits import stable_hash
from seqbench.loaders.store import scan_split
lazy from seqbench.analyses.generate.picture import plot_perplexity
lazy from seqbench.baselines.neural.language_model import LANGUAGE_MODEL, LanguageModel, Pair

_SAMPLES, _MOST_DEV = 3, 50


def _reuters() -> pl.LazyFrame:
    return pl.concat(
        scan_split(REUTERS_HEADLINES, split).with_columns(split=pl.lit(split))
        for split in REUTERS_HEADLINES.fingerprints
    )


def _pairs(headlines: pl.Series, bodies: pl.Series) -> list[Pair]:
    return list(zip(map(prompt, headlines), bodies, strict=True))


def _tune(writer: LanguageModel, name: str, pairs: list[Pair], seed: int, **settings: Any) -> Path:
    """Gives the folder of checkpoints, from which the same command takes a killed run up again."""
    identity = json.dumps([checkpoint_digest(name), writer.most_tokens, pairs, seed, settings])
    workspace = cache_folder("runs", stable_hash(identity))
    with locked(workspace):
        context = Context(find_task("custom/labels"), seed, workspace / "checkpoints")
        writer.fine_tune(pairs, context, **settings)
    return workspace / "checkpoints"


def _save(writer: LanguageModel, folder: Path, about: str) -> None:
    with new_folder(user_path(folder)) as draft:
        writer.save(draft)
        write_text(
            draft / "README.md",
            f"# A model that writes articles from headlines\n\n{markdown_text(about)}\n\n"
            f"Its prompt is a headline and two line breaks. It makes facts up. "
            f"Mark what it writes: {MARK}\n",
        )


def study(
    articles: Source = None,
    *,
    headline: str | Sequence[str] = (),
    headlines: Source = None,
    model: str | Path | None = None,
    tune: bool = True,
    train: int = 600,
    test: int = 100,
    tokens: int = 96,
    layers: int = 2,
    epochs: int = 1,
    learning_rate: float = 5e-4,
    temperature: float = 0.8,
    seed: int = 0,
    save: str | Path | None = None,
    output: str | Path | None = None,
    plot: str | Path | None = None,
) -> Findings:
    """Tunes a language model to write an article from its headline, and scores it held out."""
    require_extra("torch", "The generate study")
    check_outputs(tables=[output], plot=plot, inputs=[articles, headlines])
    check_unused(save)
    check_outside(save, output, plot)
    if min(train, test) < FEWEST_ARTICLES or epochs < 1 or not 0 <= seed < 2**63:
        raise InputError(
            f"--train and --test must be {FEWEST_ARTICLES} or more, --epochs 1 or more and --seed "
            "0 or more."
        )
    if not (0 < learning_rate < 1 and 0.01 <= temperature < math.inf):
        raise InputError("--learning-rate must be between 0 and 1, and --temperature 0.01 or more.")
    wanted = read_headlines(headline, headlines)
    if not tune and (articles is not None or save or plot or not wanted):
        raise InputError(
            "--no-tune only writes. Give headlines, and no articles, --save or --plot."
        )
    name, tables, notes, trained_on = str(model or LANGUAGE_MODEL), {}, [], None
    if not tune:
        writer = LanguageModel(name, tokens)
    else:
        source = Path(articles).name if is_path(articles) else "The articles"
        if articles is None:
            source, articles = REUTERS_HEADLINES.name, _reuters()
        rows, blank = read_articles(articles)
        every, dev, unseen = held_apart(rows)
        taught, held, dev = every.head(train), unseen.head(test), dev.head(_MOST_DEV * (epochs > 1))
        say(f"Scoring {name} on {counted(len(held), 'held-out article')}")
        writer, pairs = LanguageModel(name, tokens), _pairs(held["headline"], held["body"])
        writer.top_layers(layers)  # refuses a wrong number before the work starts
        before, lengths = writer.losses(pairs)
        checkpoints = _tune(
            writer,
            name,
            _pairs(taught["headline"], taught["body"]),
            seed,
            layers=layers,
            epochs=epochs,
            learning_rate=learning_rate,
            dev=_pairs(dev["headline"], dev["body"]),
        )
        about = (
            f"{source}: the top {counted(layers, 'layer')} of {Path(name).name} tuned on "
            f"{len(taught):,} of {counted(len(every), 'article')} for {counted(epochs, 'epoch')}."
        )
        others = held["headline"].shift(fill_value=held["headline"][-1])
        losses = {
            UNTUNED: before,
            TUNED: writer.losses(pairs)[0],
            MISMATCHED: writer.losses(_pairs(others, held["body"]))[0],
        }
        tables, trained_on = perplexity_tables(losses, lengths), taught["body"]
        wanted = wanted or held["headline"].head(_SAMPLES).to_list()
        notes = [
            f"{about} Perplexity is of the first {tokens} tokens of {len(held):,} held-out bodies, "
            f"{lengths.sum():,} tokens in all. Left out: {counted(blank, 'row')} with a blank, and "
            f"{len(rows.filter(split='test')) - len(unseen):,} test articles that repeat a "
            "headline or an opening.",
            f"Copied is the share of a text's runs of {WORDS_OF_A_COPY} words that are in an "
            "article which the model was tuned on.",
        ]
        if plot:
            plot_perplexity(tables[PERPLEXITY], losses, lengths, about, Path(plot))
    texts = written(writer, wanted, temperature, seed, trained_on)
    if output:
        write_for_people(texts, output)
    # Last, since a run that finds the folder in use is refused.
    if save:
        _save(writer, Path(save), about)
    if tune:
        with locked(checkpoints.parent):
            shutil.rmtree(checkpoints, ignore_errors=True)
    notes.append("The generated articles are made up, with their names, figures and quotations.")
    return Findings(tables | {GENERATED: texts}, tuple(notes))
