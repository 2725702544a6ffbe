"""`seqbench analyse verdicts`."""

from pathlib import Path

import polars as pl

from seqbench.analyses.verdicts.measures import agreement, calibration, reliability
from seqbench.baselines.factcheck import examples
from seqbench.baselines.factcheck.index import passages
from seqbench.baselines.factcheck.labels import NOT_ENOUGH, TRUTHS
from seqbench.baselines.factcheck.own_claims import own_claims
from seqbench.baselines.factcheck.stances import Reader
from seqbench.baselines.factcheck.verdict import POLITICIANS, VerdictModel
from seqbench.baselines.neural.encoder import SMALL_ENCODER, TextEncoder
from seqbench.baselines.neural.entailment import ENTAILMENT_MODEL, Entailment
from seqbench.core.extras import require_extra
from seqbench.core.findings import Findings
from seqbench.core.tables.reader import Source
from seqbench.loaders.audit import normalised
from seqbench.loaders.splits import with_folds
lazy from seqbench.analyses.verdicts.picture import plot_verdicts
lazy from seqbench.core.figures import check_form

_FOLDS, _MULTIFC_CLAIMS = 5, 240
_NOTES = (
    "No claim is judged by weights that were fitted on it. low and high are accuracy's 95% "
    "interval. The majority label is that of the measured rows.",
    "factcheck takes the base rates of politicians' claims; 'adapted' takes those of the set's "
    "other rows. 'new' claims are looked up without the results of their own web search.",
    "factcheck may say 'not enough evidence', which is right only where that is the label. "
    "'never refusing' takes the likeliest of supported, mixed and refuted.",
    "Of the verdicts given, confidence is the mean and right the share that is right; ece is their "
    "mean gap in bands of 0.1. brier_of_shares is the Brier score of the labels' own shares.",
)


def judged(
    rows: pl.DataFrame, fitting: pl.DataFrame, base_rates: str = POLITICIANS
) -> pl.DataFrame:
    """By weights that have seen none of these claims, under any spelling."""
    seen = rows.select(normalised("claim")).to_series().implode()
    model = VerdictModel.fit(fitting.filter(~normalised("claim").is_in(seen)))
    return model.verdicts(rows, base_rates).with_columns(rows["label"])


def _public_sets(fitting: pl.DataFrame, reader: Reader) -> dict[str, pl.DataFrame]:
    averitec = fitting.filter(collection="averitec").with_columns(group=normalised("claim"))
    folds = with_folds(averitec, "group", _FOLDS).partition_by("fold")
    politihop = examples.with_features(examples.politihop("test"), reader)
    sample = examples.multifc("dev", [POLITICIANS], _MULTIFC_CLAIMS)
    multifc = judged(examples.with_features(sample, reader), fitting)
    return {
        "averitec": judged(averitec, fitting),
        "averitec, adapted": pl.concat(judged(fold, fitting, "averitec") for fold in folds),
        "politihop": judged(politihop, fitting),
        "politihop, adapted": judged(politihop, fitting, "politihop"),
        "multifc, searched for": multifc.filter(~sample["is_new"]),
        "multifc, new": multifc.filter(sample["is_new"]),
    }


def _own_examples(source: Source) -> pl.DataFrame:
    rows, _ = own_claims(source, (*TRUTHS, NOT_ENOUGH))
    texts = pl.Series("texts", map(passages, rows["evidence"]), pl.List(pl.String))
    # Several rows of one claim are its several pieces of evidence.
    claims = rows.with_columns(texts).group_by("claim", "label", maintain_order=True)
    return examples.with_texts(claims.agg(pl.col("texts").explode().drop_nulls()), "texts")


def study(
    claims: Source = None,
    *,
    model: str = ENTAILMENT_MODEL,
    encoder: str = SMALL_ENCODER,
    plot: str | Path | None = None,
) -> Findings:
    """Measures `factcheck`'s verdict step, on public data or on your table of `claims`."""
    require_extra("torch", "The verdicts study")
    if plot:
        check_form(Path(plot))
    own = None if claims is None else _own_examples(claims)
    reader = Reader(Entailment(model), TextEncoder(encoder))
    fitting = examples.fitting_examples(reader)
    if own is None:
        sets = _public_sets(fitting, reader)
    else:
        sets = {"your claims": judged(examples.with_features(own, reader), fitting)}
    scores = []
    for name, rows in sets.items():
        majority = pl.repeat(rows["label"].mode().sort()[0], len(rows), eager=True)
        said = {"majority": majority, "factcheck": rows["verdict"]}
        for method, verdicts in (said | {"never refusing": rows["likeliest"]}).items():
            about = {"data": name, "claims": len(rows), "method": method}
            scores.append(about | agreement(rows["label"], verdicts))
    calibrated = pl.DataFrame({"data": name} | calibration(rows) for name, rows in sets.items())
    tables = {"Verdicts": pl.DataFrame(scores), "Calibration": calibrated}
    if plot:
        bands = {name: reliability(rows) for name, rows in sets.items()}
        plot_verdicts(tables["Verdicts"], bands, model, Path(plot))
    return Findings(tables, _NOTES)
