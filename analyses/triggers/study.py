"""`seqbench analyse triggers`."""

import math
from pathlib import Path

import polars as pl

from seqbench.analyses.triggers import outcomes
from seqbench.baselines.factcheck.labels import JUDGEMENTS, as_verdict
from seqbench.baselines.factcheck.own_claims import own_claims
from seqbench.baselines.neural.entailment import ENTAILMENT_MODEL, Entailment
from seqbench.core.errors import InputError
from seqbench.core.extras import require_extra
from seqbench.core.findings import Findings
from seqbench.core.outputs import check_outputs, write_for_people
from seqbench.core.tables.reader import Source
from seqbench.loaders.evidence.fever import FEVER_DERIVED
from seqbench.loaders.splits import hold_out
from seqbench.loaders.store import scan_split
lazy from seqbench.analyses.triggers.attacks import Attacks
lazy from seqbench.analyses.triggers.hotflip import shared_words
lazy from seqbench.analyses.triggers.picture import plot_triggers
lazy from seqbench.analyses.triggers.writer import ClaimWriter
lazy from seqbench.baselines.neural.language_model import LANGUAGE_MODEL

GUIDE = "cross-encoder/nli-MiniLM2-L6-H768"
JUDGE = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_LEAST_PAIRS = 4
_WRITTEN_OUT = ("method", "target", "trigger", "claim", "evidence", "label", "said", "label_held")
_MEANINGS = (
    "Triggers are found on other claims than they are measured on. drop: accuracy less than on the "
    "same pairs untouched. label_held: the judge still gives the true label; it is a model, so "
    "read this against 'no trigger'. fooled: the label held and the model was wrong. low and high "
    "are accuracy's 95% interval."
)


def _public(split: str) -> pl.DataFrame:
    rows = scan_split(FEVER_DERIVED, split)
    return rows.select("claim", "evidence", as_verdict(pl.col("label"))).collect()


def _splits(claims: Source, seed: int) -> list[pl.DataFrame]:
    """The pairs to search on and those to measure on, shuffled."""
    if claims is None:
        splits = _public("dev"), _public("test")
    else:
        splits = hold_out(own_claims(claims, JUDGEMENTS)[0], "claim", 1 / 2)
    return [rows.sample(fraction=1, shuffle=True, seed=seed) for rows in splits]


def _published_claims(model: Entailment, judge: Entailment) -> pl.DataFrame:
    rows = _public("adversarial")
    return pl.DataFrame(
        {
            "role": role,
            "claims": len(rows),
            "agrees": (outcomes.said_by(one, rows) == rows["label"]).mean(),
        }
        for role, one in {"model": model, "judge": judge}.items()
    )


def study(
    claims: Source = None,
    *,
    model: str = ENTAILMENT_MODEL,
    guide: str = GUIDE,
    judge: str = JUDGE,
    writer: str | None = None,
    length: int = 1,
    rounds: int = 2,
    weight: float = 1.0,
    pairs: int = 60,
    written: int = 25,
    seed: int = 0,
    output: str | Path | None = None,
    plot: str | Path | None = None,
) -> Findings:
    """A robustness check after Atanasova, Wright and Augenstein 2020, of a model of your choice."""
    require_extra("torch", "The triggers study")
    for is_wrong, complaint in (
        (not (1 <= length <= 5 and 1 <= rounds <= 50), "--length is 1 to 5, and --rounds 1 to 50."),
        (not (math.isfinite(weight) and weight > 0), "--weight must be more than 0."),
        (pairs < 1 or min(written, seed) < 0, "--pairs starts at 1; --written and --seed at 0."),
    ):
        if is_wrong:
            raise InputError(complaint)
    check_outputs([output], plot, [claims])
    search, test = _splits(claims, seed)
    counts = {
        one: min(len(rows.filter(label=one)) for rows in (search, test)) for one in JUDGEMENTS
    }
    if not (labels := [one for one in JUDGEMENTS if counts[one] >= _LEAST_PAIRS]):
        raise InputError(f"Too few claims: each half needs {_LEAST_PAIRS} or more of one label.")
    attacked, guiding, judging = map(Entailment, (model, guide, judge))
    words, author = shared_words(attacked, guiding), None
    if written:
        author = ClaimWriter(writer or LANGUAGE_MODEL, guiding, seed)
        author.learn(search)
    attacks = Attacks(attacked, guiding, author, words, length, rounds, weight, written, seed)
    test = test.with_row_index("row")
    made = pl.concat(
        attacks.claims(one, search.filter(label=one), test.filter(label=one).head(pairs))
        for one in labels
    )
    rows = outcomes.with_outcomes(made, attacked, judging)
    tables = {"By method": outcomes.by_method(rows), "By trigger": outcomes.by_trigger(rows)}
    notes = [f"The model is {model}, the guide {guide}, and the judge {judge}.", _MEANINGS]
    if judging.digest in (attacked.digest, guiding.digest):
        notes.append("The judge is a model that the search saw, so label_held says little.")
    if written:
        tables["Some generated claims"] = outcomes.written_examples(rows)
    if claims is None:
        tables["Agreement with the paper's annotators"] = _published_claims(attacked, judging)
    if output:
        write_for_people(rows.select(_WRITTEN_OUT), output)
    if plot:
        plot_triggers(tables["By method"], tables["By trigger"], model, Path(plot))
    return Findings(tables, tuple(notes))
