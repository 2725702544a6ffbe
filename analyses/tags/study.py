"""`seqbench analyse tags`."""

from pathlib import Path

import polars as pl

from seqbench.analyses.tags import decisions, measuring
from seqbench.analyses.tags.collection import Collection, is_built_in, read_collection
from seqbench.analyses.tags.proposals import DECISION, proposals, scored
from seqbench.core.errors import InputError, counted, listed
from seqbench.core.findings import Findings
from seqbench.core.outputs import write_for_people
from seqbench.core.tables.reader import Source
from seqbench.core.tables.writer import write_table
lazy from seqbench.analyses.tags.evidence import evidence
lazy from seqbench.analyses.tags.picture import plot_tags
lazy from seqbench.core.figures import check_form

type File = str | Path | None


def _applied(collection: Collection, source: Source, output: str | Path) -> Findings:
    decided = decisions.read_decisions(source, collection)
    if not (names := decisions.final_names(decided)):
        raise InputError("No merge is accepted. Write accept in the column `decision`.")
    tags = collection.tags["tag"]
    is_merged = pl.element().is_in(list(names))
    counts = {
        "accepted": len(names),
        "rejected": int((~decided["same"]).sum()),
        "undecided": decided["same"].null_count(),
        "tags before": len(tags),
        "tags after": tags.replace(names).n_unique(),
        "documents changed": collection.documents["tags"].list.eval(is_merged).list.any().sum(),
    }
    notes = ["Undecided rows change nothing."]
    if new := sorted(set(names.values()) - set(tags)):
        notes.append(f"The merges bring in {counted(len(new), 'new tag')}: {listed(new)}.")
    write_table(decisions.merged(collection, names), output)
    return Findings({"Merges applied": pl.DataFrame([counts])}, tuple(notes))


def _check_options(
    least: float, show: int, plot: File, outputs: list[File], *inputs: Source
) -> None:
    if not (0 < least <= 1 and show >= 0):
        raise InputError("--least must be above 0 and at most 1, and --show from 0 up.")
    files = [file for file in outputs if file is not None]
    if "-" in files or len({Path(file).resolve() for file in files}) < len(files):
        raise InputError("The findings are printed, so give -o and --sample a file each.")
    for file in files:
        decisions.check_output(file, *inputs)
    if plot:
        check_form(Path(plot))


def study(
    source: Source = "lastfm",
    *,
    output: File = None,
    apply: Source = None,
    labels: Source = None,
    sample: File = None,
    least: float = 0.4,
    show: int = 15,
    separator: str | None = None,
    plot: File = None,
) -> Findings:
    """Proposes merges of the tags in `source`: `lastfm`, `vis`, or a table of tagged documents.

    The proposals go to `output`. With `apply`, an editor's copy of them, the merged tags do.
    `sample` gets pairs from each method to label, and `labels` reads those back to measure them.
    """
    _check_options(least, show, plot, [output, sample], source, apply, labels)
    if apply is not None:
        if output is None or plot or sample or labels is not None:
            raise InputError("--apply needs -o, and takes none of --labels, --sample and --plot.")
        return _applied(read_collection(source, separator), apply, output)
    collection, truth = read_collection(source, separator), None
    if is_built_in(source):
        truth = measuring.built_in_labels(source, "test")
    if labels is not None:
        truth = measuring.hashed(decisions.read_decisions(labels, collection).drop_nulls())
    if (is_compared := truth is not None or sample is not None) and (
        len(collection.tags) > measuring.MOST_TAGS_COMPARED
    ):
        raise InputError(
            "Edit distance compares all pairs, so --labels and --sample take "
            f"{measuring.MOST_TAGS_COMPARED:,} tags at most."
        )
    pairs = scored(evidence(collection))
    proposed, count = proposals(collection, pairs, least), len(collection.tags)
    tables = {
        "First proposals": proposed.drop(DECISION).head(show),
        "Proposals by reason": proposed.group_by("reason", maintain_order=True).len("proposals"),
    }
    notes = [
        f"{collection.name}: {counted(count, 'tag')} on "
        f"{counted(len(collection.documents), 'document')}. {len(pairs):,} of the "
        f"{count * (count - 1) // 2:,} pairs were weighed, for "
        f"{counted(len(proposed), 'proposal')}.",
        "A proposal with the reason `documents` rests on those alone, and is more often a related "
        "tag than a synonym.",
    ]
    judged = None
    if is_compared:
        sure = len(proposed.filter(pl.col("reason") != "documents"))
        lists = measuring.rival_lists(collection, pairs, sure)
        if sample is not None:
            write_for_people(measuring.blind_sample(lists, sure), sample)
        if truth is not None:
            judged = measuring.judged(lists, truth)
            tables["Against edit distance"] = measuring.precision(judged)
            notes.append(
                "Each method makes as many proposals as reach --least. Intervals are 95%. "
                + ("The sample is model-labelled. " if labels is None else "")
                + "The comparison is fair where the labels are of --sample at the same --least."
            )
    if output is not None:
        write_for_people(proposed, output)
        notes.append(f"Write accept or reject in {output}, and pass it to --apply.")
    if plot:
        plot_tags(proposed, judged, collection.name, Path(plot))
    return Findings(tables, tuple(notes))
