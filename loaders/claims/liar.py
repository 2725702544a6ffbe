"""LIAR: short statements with PolitiFact's rating."""

import polars as pl

from seqbench.loaders.loader import Download, Loader, Splits
lazy from seqbench.loaders.raw import RawFiles, unquoted_tsv

REPOSITORY = "https://raw.githubusercontent.com/Tariq60/LIAR-PLUS/"
#: From the least true to the truest.
RATINGS = ("pants-fire", "false", "barely-true", "half-true", "mostly-true", "true")
_FOLDER = REPOSITORY + "565aa609be150458b5531e93d66c8ae730fd9ec8/dataset/"
_FILES = {
    "train": ("train.tsv", "23ef8cb7ff57b25c941100d0744039cebc595d65a67ea190f72b330a658d8c36"),
    "dev": ("valid.tsv", "8dd3d7ed1a11e78ed7df090c9eddb0f91147f895850c78d49dd7b4e88fd09a16"),
    "test": ("test.tsv", "ee41e2c741e0019216952625145af8c4aa8c8d3057ec68284b134267bb845e6f"),
}
_COUNTS = ("barely-true", "false", "half-true", "mostly-true", "pants-fire")
_ABOUT = ("speaker", "job", "state", "party")


def read(raw: RawFiles) -> Splits:
    columns = ("id", "label", "claim", "subjects", *_ABOUT, *_COUNTS, "context")
    return {
        split: unquoted_tsv({name: raw.read(name)}, columns).with_columns(
            pl.col("id").str.strip_suffix(".json"),
            pl.col("subjects").str.extract_all("[^,]+"),
            pl.col(*_ABOUT, "context").str.strip_chars().replace("", None),
            counts=pl.struct(pl.col(_COUNTS).cast(pl.Int64)),
        )
        for split, (name, _) in _FILES.items()
    }


LIAR = Loader(
    name="liar",
    version="1.0.0",
    raw_name="liar-plus",
    summary="12,836 statements rated by PolitiFact's editors, with who made them and where.",
    homepage="https://github.com/Tariq60/LIAR-PLUS",
    licence="For research only. The sources keep the copyright.",
    may_redistribute=False,
    citation='Wang (2017). "Liar, Liar Pants on Fire": A New Benchmark Dataset for Fake News '
    "Detection. ACL.",
    downloads=tuple(Download(_FOLDER + name, sha256) for name, sha256 in _FILES.values()),
    features={
        "id": "PolitiFact's number for the statement",
        "claim": "The statement",
        "subjects": "Its topics",
        "speaker": "Who made it",
        "job": "The speaker's job",
        "state": "The speaker's state",
        "party": "The speaker's party",
        "context": "Where it was made",
        "counts": "The speaker's ratings. They count this statement, and so give its label away",
        "label": "One of six ratings",
    },
    read=read,
    fingerprints={
        "train": "6e8eb10e9de6dd8a",
        "dev": "b20b224ec3c3e081",
        "test": "7ba72b163c8c8aa4",
    },
    notes=("The splits are the official ones, read with no meaning given to quotes.",),
    audited=("claim",),
)
