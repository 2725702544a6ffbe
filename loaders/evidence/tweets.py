"""Tweets with a sentiment, and the span that a crowd worker gave as the reason."""

import polars as pl

from seqbench.loaders.loader import Download, Loader, Splits
from seqbench.loaders.splits import hold_out
lazy from seqbench.loaders.raw import RawFiles

_FOLDER = (
    "https://raw.githubusercontent.com/copenlu/ALPS_2021/"
    "febf95543b2110c9294fa6ec01bd699165ed75af/data/"
)
_SHA256 = {
    "train.csv": "192204063468a632b2601f6e833c42d7875b618d1a6e5c9529ad8ca58ee6be75",
    "test.csv": "4d1fc2995ce88eb7d435f18563e93361f35956c3e74ed22572b9614eff6d04e6",
}
_FEATURES = {"id": "Kaggle's `textID`", "text": "The tweet", "label": "Its sentiment"}


def _tweets(raw: RawFiles, name: str) -> pl.DataFrame:
    rows = raw.table(name).rename({"textID": "id"})
    rows = rows.with_columns(pl.all().str.strip_chars()).rename({"sentiment": "label"})
    return rows.filter(pl.col("text") != "").sort("id")


def read(raw: RawFiles) -> Splits:
    marked = _tweets(raw, "train.csv").rename({"selected_text": "rationale"})
    rest, test = hold_out(marked, "text", 1 / 10)
    train, dev = hold_out(rest, "text", 1 / 9)
    return {"train": train, "dev": dev, "test": test, "unmarked": _tweets(raw, "test.csv")}


TWEET_RATIONALES = Loader(
    name="tweet-sentiment-extraction",
    version="1.0.0",
    summary="27,480 tweets, each with its sentiment and the span that shows it.",
    homepage="https://www.kaggle.com/c/tweet-sentiment-extraction",
    licence="None is stated with this copy.",
    may_redistribute=False,
    citation="Kaggle (2020). Tweet Sentiment Extraction. As used by Atanasova, Simonsen, Lioma and "
    "Augenstein (2020). A Diagnostic Study of Explainability Techniques for Text Classification. "
    "EMNLP.",
    downloads=tuple(Download(_FOLDER + name, sha) for name, sha in _SHA256.items()),
    features=_FEATURES | {"rationale": "The part of the text that a crowd worker selected"},
    side_tables={"unmarked": _FEATURES},
    read=read,
    fingerprints={
        "train": "0d954d170bd8ec63",
        "dev": "fb3b284956b67cc3",
        "test": "569808920d13d6ab",
        "unmarked": "8787da7895aec75c",
    },
    notes=(
        "The competition's test tweets have no rationales, and are the split `unmarked`. Its "
        "training tweets are dealt 80/10/10 by a hash of their text, less one that is empty.",
        "Nine neutral tweets in ten have the whole text as their rationale, and 1,415 rationales "
        "begin or end inside a word.",
    ),
    audited=("text",),
)
