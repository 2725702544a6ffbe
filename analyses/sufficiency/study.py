"""`seqbench analyse sufficiency`."""

from pathlib import Path

import polars as pl

from seqbench.analyses.sufficiency.measures import accuracy, answered, noticing
from seqbench.analyses.sufficiency.omissions import own_omissions
from seqbench.baselines.factcheck.labels import as_verdict
from seqbench.baselines.neural.entailment import ENTAILMENT_MODEL, Entailment
from seqbench.core.extras import require_extra
from seqbench.core.findings import Findings
from seqbench.core.tables.reader import Source
from seqbench.loaders.evidence.fever import FEVER_DERIVED
from seqbench.loaders.store import scan_split
lazy from seqbench.analyses.sufficiency.picture import plot_sufficiency
lazy from seqbench.core.figures import check_form

_NOTES = (
    "noticed: where too little is left, the model says so. noticed_if_right counts the claims "
    "that it had right on the full evidence. kept: where enough is left, it gives the label. "
    "auc: how well its chance of 'not enough' tells the two apart.",
    "accuracy is between supported and refuted, as a mean over groups; three_way also lets the "
    "model say 'not enough'. whole_groups are right in every pair. low and high are 95% intervals.",
)


def _public(split: str) -> pl.DataFrame:
    return scan_split(FEVER_DERIVED, split).with_columns(as_verdict(pl.col("label"))).collect()


def _symmetric_pairs() -> dict[str, pl.DataFrame]:
    test = _public("test")
    return {
        "symmetric 0.2, test": test,
        "its originals": test.filter(rewritten=False),
        "its rewritten pairs": test.filter(rewritten=True),
        "symmetric 0.1, rewritten": _public("first_release").filter(rewritten=True),
    }


def study(
    claims: Source = None, *, model: str = ENTAILMENT_MODEL, plot: str | Path | None = None
) -> Findings:
    """After Atanasova et al. 2022 and Schuster et al. 2019, on their data or on your `claims`."""
    require_extra("torch", "The sufficiency study")
    if plot:
        check_form(Path(plot))
    if claims is None:
        rows, pairs = _public("sufficient_facts"), _symmetric_pairs()
        note = "SufficientFacts' crowd workers judged whether each reduced evidence is enough."
    else:
        rows, note = own_omissions(claims)
        alone = pl.format("row {}", pl.int_range(pl.len()))
        group = pl.coalesce("group", alone) if "group" in rows else alone
        pairs = {"your claims": rows.with_columns(group=group)}
    entailment = Entailment(model)
    was_right = answered(rows, "evidence", entailment)["said"] == rows["label"]
    reduced = answered(rows, "reduced", entailment).with_columns(was_right=was_right)
    kinds = reduced.sort(pl.len().over("removed"), "removed", descending=[True, False])
    parts = kinds.partition_by("removed")
    removed = pl.DataFrame(
        [noticing("anything", reduced)] * (len(parts) > 1)
        + [noticing(part["removed"][0], part) for part in parts],
        infer_schema_length=None,
    )
    paired = pl.DataFrame(
        accuracy(name, answered(part, "evidence", entailment)) for name, part in pairs.items()
    )
    if plot:
        plot_sufficiency(removed, paired, model, Path(plot))
    tables = {"Removed evidence": removed, "Full evidence": paired}
    return Findings(tables, (f"The model is {model}. {note}", *_NOTES))
