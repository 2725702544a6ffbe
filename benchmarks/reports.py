"""Evaluations and comparisons as tables for people."""

from dataclasses import astuple

from seqbench.benchmarks.statistics.estimate import Score
from seqbench.benchmarks.statistics.paired import ALPHA
from seqbench.core.errors import InputError, counted, listed, quoted
from seqbench.core.render import FORMATS, Cell, Report, render
lazy from seqbench.benchmarks.comparison import Comparison, Pair
lazy from seqbench.benchmarks.evaluation import Evaluation

_NOTE_NAMES = {
    "groups": "groups: {:,}",
    "groups_without_positive": "groups with no positive: {:,}",
    "ids_without_relevant_item": "ids with no relevant item: {:,}",
    "never_relevant_share": "listed items that no id has in the gold: {:.1%}",
    "positives": "positives: {:,}",
    "sentences_picked": "sentences picked: {:.1f} a row",
    "tied_share": "tied scores: {:.1%}",
}


def with_interval(score: Score, digits: int = 4) -> str | None:
    if score.value is None:
        return None
    interval = "" if score.low is None else f" ({score.low:.{digits}f}, {score.high:.{digits}f})"
    return f"{score.value:.{digits}f}{interval}"


def _joined(heading: str, reports: list[Report], footer: list[str], form: str) -> str:
    if form not in FORMATS:
        raise InputError(f"There is no table form {quoted(form)}: {listed(FORMATS)}.")
    if form == "csv":  # a CSV file holds one table, so it is the most detailed one
        return render(reports[-1], form)
    tables = [render(report, form) for report in reports]
    return "\n\n".join([heading, *tables, "\n".join(footer)] if form == "text" else tables)


def _slice_report(result: Evaluation, form: str) -> Report:
    by, keys = result.by or "", list(result.slices[0].metrics)
    if form == "csv":
        rows: list[list[Cell]]
        rows = [[s.name, s.rows, k, *astuple(s.metrics[k])] for s in result.slices for k in keys]
        return Report([by, "rows", "metric", "value", "low", "high"], rows)
    keys = keys[:3]
    cells: list[list[Cell]] = [
        [s.name, s.rows, *(with_interval(s.metrics[k]) for k in keys)] for s in result.slices
    ]
    return Report([by, "rows", *keys], cells)


def evaluation_text(result: Evaluation, form: str) -> str:
    metrics = [[key, *astuple(score)] for key, score in result.metrics.items()]
    reports = [Report(["metric", "value", "low", "high"], metrics)]
    if result.slices:
        reports.append(_slice_report(result, form))
    if result.labels:
        start = 0 if result.labels[0].group else 1
        header = ["group", "label", "precision", "recall", "f1", "in gold", "predicted"]
        reports.append(Report(header[start:], [astuple(row)[start:] for row in result.labels]))
    facts = [
        counted(result.rows, "row"),
        *(_NOTE_NAMES[n].format(v) for n, v in result.notes.items()),
    ]
    heading = f"{result.task}{f' ({result.split})' if result.split else ''}: {'; '.join(facts)}"
    footer = [
        f"Low and high bound a 95% interval; the unit is the {result.unit}.",
        result.signature,
    ]
    return _joined(heading, reports, footer, form)


def limit_of_test(pairs: list[Pair], unit: str) -> str | None:
    """Says so where the units are too few for small p-values."""
    smallest = pairs[0].smallest_p if pairs else None
    if smallest is None:
        return None
    adjusted = min(1.0, smallest * len(pairs))
    limit = (
        f"With so few {unit}s the test is enumerated, and the smallest possible p is {smallest:.4g}"
    )
    limit += f", or {adjusted:.4g} after Holm's adjustment." if len(pairs) > 1 else "."
    return limit + (f" So no difference can reach {ALPHA}." if adjusted > ALPHA else "")


def comparison_text(result: Comparison, form: str) -> str:
    systems = [[name, *astuple(score)] for name, score in result.systems.items()]
    pairs = [
        [*astuple(pair)[:7], "yes" if pair.p_adjusted <= ALPHA else "no"] for pair in result.pairs
    ]
    reports = [
        Report(["system", result.metric, "low", "high"], systems),
        Report(["a", "b", "a less b", "low", "high", "p", "p (Holm)", "told apart"], pairs),
    ]
    tests = "; ".join(dict.fromkeys(pair.test for pair in result.pairs))
    footer = [
        f"Low and high bound a 95% interval; the unit is the {result.unit}. Test: {tests}.",
        *filter(None, [limit_of_test(result.pairs, result.unit)]),
        result.signature,
    ]
    return _joined(f"{result.task}: {result.metric}", reports, footer, form)
