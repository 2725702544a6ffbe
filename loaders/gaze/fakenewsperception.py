"""FakeNewsPerception: eye movements on true and fake news."""

import polars as pl

from seqbench.loaders.loader import Loader, Splits, repository_archive
from seqbench.loaders.splits import hashed, with_folds
lazy from seqbench.loaders.raw import RawFiles

MEASURES = {
    "viewing_time": "viewingTimeSec",
    "fixation_count": "fixationCount",
    "saccade_count": "saccadeCount",
    "mean_fixation_duration": "meanFixationDuration",
    "min_fixation_duration": "minFixationDuration",
    "max_fixation_duration": "maxFixationDuration",
    "mean_saccade_duration": "meanSaccadeDuration",
    "min_saccade_duration": "minSaccadeDuration",
    "max_saccade_duration": "maxSaccadeDuration",
    "pupil_size": "meanPupilDiamater",
    "fixation_pupil_size": "meanPupilDiamaterFixation",
}
_TRIAL = ["participant", "question", "version"]


def _fixations(raw: RawFiles) -> pl.DataFrame:
    files = raw.matching(r"P\d+_S\d+_(true|fake)\.csv", "P01_S02_true.csv")
    events = pl.concat(
        pl.read_csv(data, infer_schema=False).with_columns(file=pl.lit(name))
        for name, data in files.items()
    )
    start = pl.col("starttime").cast(pl.Int64)  # microseconds, though durations are milliseconds
    measured = {
        "duration": "duration",
        "x": "meanX",
        "y": "meanY",
        "pupil_size": "meanPupilDiameter",
    }
    fixation = pl.struct(
        ((start - start.min()) / 1000).alias("start"),
        *(pl.col(c).cast(pl.Float64).fill_nan(None).alias(name) for name, c in measured.items()),
    )
    trial = pl.col("file").str.extract_groups(
        r"P(?<participant>\d+)_S(?<question>\d+)_(?<version>\w+)"
    )
    return (
        events.group_by("file")
        .agg(fixations=fixation.filter(pl.col("eventType") == "Fixation"))
        .select("fixations", trial.struct.unnest())
        .cast({"participant": pl.Int64, "question": pl.Int64})
    )


def read(raw: RawFiles) -> Splits:
    trials = raw.table("D2-Processed-features.csv", *_TRIAL).select(
        "version",
        pl.col("participant", "question", "believability").cast(pl.Int64),
        **{name: pl.col(column).cast(pl.Float64) for name, column in MEASURES.items()},
    )
    measure = pl.col(*MEASURES)
    # Rounded, so that the last bit of a sum cannot change the fingerprint.
    standardised = ((measure - measure.mean()) / measure.std()).over("participant").round(6)
    rows = (
        trials.with_columns(standardised.fill_nan(0), pl.col("believability").replace(-1, None))
        .join(_fixations(raw), _TRIAL, "left")
        .sort(*MEASURES, *_TRIAL)  # in the readers' order, a trial's place would name its reader
        .group_by("question", "version")
        .agg("participant", "believability", "fixations", trials=pl.struct(measure))
    )
    ids = hashed(pl.format("{}/{}", *_TRIAL[1:]))
    rows = rows.with_columns(id=ids, label=(pl.col("version") == "fake").cast(pl.Int64))
    return {"test": with_folds(rows.sort("id"), "question", 5)}


FAKENEWSPERCEPTION = Loader(
    name="fakenewsperception",
    version="1.0.0",
    summary="25 readers' eye movements on 60 news items, each in a true or a fake version.",
    homepage="https://doi.org/10.7910/DVN/C1UD2A",
    licence="None is stated in this copy; the terms are on the Dataverse page.",
    may_redistribute=False,
    citation="Sümer, Bozkir, Kübler, Grüner, Utz and Kasneci (2021). FakeNewsPerception: An eye "
    "movement dataset on the perceived believability of news stories. Data in Brief 35, 106909.",
    downloads=(
        repository_archive(
            "alamgirqazi/fake-new-detection-eye-tracking-data",
            "fb419a14460abcaef4f15a673227b148887b59b1",
        ),
    ),
    features={
        "id": "A hash of the item and its version",
        "fold": "One of five; both versions of an item share it",
        "label": "1 for fake, 0 for true",
        "trials": "For each reader of this version, measures standardised within that reader",
        "question": "The item; its other version gives the label away",
        "version": "`true` or `fake`",
        "participant": "The reader of each trial; together they give the label away",
        "believability": "Each reader's own rating, from 1 to 5",
        "fixations": "Each trial's fixations as recorded, with times in milliseconds",
    },
    read=read,
    fingerprints={"test": "fc4849f01ed76177"},
    notes=(
        "A third party's re-upload of parts D2 and D3. Item 27 has no true version. There is no "
        "official split: the one split, `test`, is cross-validated over `fold`.",
    ),
)
