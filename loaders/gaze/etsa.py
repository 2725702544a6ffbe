"""ETSA-II: eye movements on sarcastic and plain texts."""

import polars as pl

from seqbench.loaders.gaze.measures import by_item, five_measures, relative_duration
from seqbench.loaders.loader import Download, Loader, Splits
from seqbench.loaders.splits import hashed, with_folds
lazy from seqbench.loaders.raw import RawFiles

_FOLDER = (
    "https://raw.githubusercontent.com/aeye-lab/EMNLP-SyntheticScanpaths-NLU-PretrainedLM/"
    "e5ef0025c1c6c4780a3388b2e6941f0de55c8508/data/Eye-Tracking-Sentiment-AnalysisII/"
)
_TEXTS, _FIXATIONS = "text_and_annorations.csv", "Fixation_sequence.csv"


def _texts(raw: RawFiles) -> pl.DataFrame:
    texts = raw.table(_TEXTS, "Text_ID", "Text").select(
        text_id=pl.col("Text_ID").cast(pl.Int64),
        text="Text",
        length=pl.col("Text").str.count_matches(r"\S+").cast(pl.Int64),
        label=pl.col("Sarcasm").replace_strict({"Yes": 1, "No": 0}),
        polarity=pl.col("Default_Polarity").cast(pl.Int64),
        aspect="Aspect",
        source="Source",
    )
    # A hash of the number alone could be undone by counting.
    return texts.with_columns(id=hashed(pl.format("{}/{}", "text_id", "text")))


def read(raw: RawFiles) -> Splits:
    texts = _texts(raw)
    fixations = (
        raw.table(_FIXATIONS, "Participant_ID", "Text_ID", "Fixation_Duration")
        .select(
            reader="Participant_ID",
            trial=pl.col("Text_ID").cast(pl.Int64),
            word=pl.col("Word_ID").cast(pl.Int64) - 1,
            start=pl.lit(None, pl.Float64),
            duration=pl.col("Fixation_Duration").cast(pl.Float64),
        )
        .join(texts.select("id", trial="text_id"), "trial", maintain_order="left")
        .with_columns(relative=relative_duration())
    )
    shown = fixations.group_by("reader", "id", maintain_order=True).agg(
        fixations=pl.struct("word", "duration"), scanpaths=pl.struct("word", duration="relative")
    )
    on_text = fixations.with_columns(pl.when(pl.col("word") > 0).then("id"))
    rows = by_item(five_measures(on_text, shown), "scanpaths", "fixations")
    return {"test": with_folds(rows.join(texts, "id", maintain_order="left"), "id", 5)}


ETSA = Loader(
    name="etsa-gaze",
    version="1.0.0",
    summary="Seven readers' fixations on 994 short texts, of which 350 are sarcastic.",
    homepage="https://www.cfilt.iitb.ac.in/~cognitive-nlp2/",
    licence="None is stated; the authors ask for a citation.",
    may_redistribute=False,
    citation="Mishra, Kanojia and Bhattacharyya (2016). Predicting Readers' Sarcasm "
    "Understandability by Modeling Gaze Behavior. AAAI.",
    downloads=(
        Download(
            _FOLDER + _TEXTS, "dffb7d0b72db424dfa7228b1352be17414582fd48405528c3cbe8d84661b2316"
        ),
        Download(
            _FOLDER + _FIXATIONS, "890dfaad2c00dc1075822c9b336a055e3a688aabd9d94fea78b20a4b90190b57"
        ),
    ),
    features={
        "id": "A hash of the text and its number",
        "fold": "One of five",
        "label": "1 for sarcastic",
        "length": "The number of words",
        "trials": "For each reader, five measures of the text, standardised within that reader",
        "scanpaths": "Each trial's fixations: the word, where 0 is the prompt, and the duration "
        "as a share of that reader's mean trial",
        "reader": "The reader of each trial",
        "raw_measures": "Each trial's measures before they were standardised",
        "fixations": "Each trial's fixations, with durations in milliseconds",
        "text": "The text",
        "polarity": "The authors' sentiment label, -1 or 1",
        "aspect": "What the prompt asked about",
        "source": "Where the text was found; it gives the label away",
        "text_id": "The release's number; texts are numbered in the order of their labels",
    },
    read=read,
    fingerprints={"test": "f77213ad8f61056b"},
    audited=("text",),
    notes=(
        "A third party's re-upload. There is no official split: the one split, `test`, is "
        "cross-validated over `fold`. The release has no times, so gaze duration is the sum of "
        "all fixations, the short ones too.",
    ),
)
