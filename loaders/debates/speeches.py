"""Unlabelled US campaign speeches of 2015 and 2016."""

import polars as pl
lazy import charset_normalizer

from seqbench.core.spool import not_text
from seqbench.loaders.debates.running_text import split_transcript
from seqbench.loaders.debates.sentences import FEATURES
from seqbench.loaders.loader import Loader, Splits, repository_archive
lazy from seqbench.loaders.raw import RawFiles


def _text(name: str, content: bytes) -> str:
    best = charset_normalizer.from_bytes(content, cp_isolation=["utf_8", "cp1252"]).best()
    if best is None:
        raise not_text(name)
    return str(best)


def read(raw: RawFiles) -> Splits:
    files = raw.matching(r"[\d-]+-(clinton|trump)-speech(-\d)?\.txt", "2016-2-3-clinton-speech.txt")
    files |= raw.matching(
        r"text/[^/]+\(Complete, As spoken\) Speech[^/]*\.txt", "text/*(Complete, As spoken) Speech*"
    )
    transcripts = [
        split_transcript(
            name,
            _text(name, data),
            speaker="CLINTON" if "-clinton-" in name else "TRUMP",
        )
        for name, data in files.items()
    ]
    return {"train": pl.concat(transcripts)}


SPEECHES = Loader(
    name="us-campaign-speeches-2016",
    version="1.0.0",
    summary="226 unlabelled campaign speeches by Clinton and Trump, split into sentences.",
    homepage="https://github.com/unendin/Trump_Campaign_Corpus",
    licence="None; most of the text is under copyright, for public-interest research only.",
    may_redistribute=False,
    citation="Two private compilations: github.com/unendin/Trump_Campaign_Corpus and "
    "github.com/paigecm/2016-campaign.",
    downloads=(
        repository_archive("paigecm/2016-campaign", "f2651f7a1dafc31a046a1855a5f65f4aa62e30f8"),
        repository_archive(
            "unendin/Trump_Campaign_Corpus", "bd194ff0e32703152902433760b060f91c713f64"
        ),
    ),
    features=FEATURES,
    read=read,
    fingerprints={"train": "c74e831e3ccf5117"},
    notes=("Some of these events are also in CLEF-2018, CLEF-2019 and CW-USPD-2016.",),
    audited=("transcript", "text"),
)
