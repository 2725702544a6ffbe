"""CW-USPD-2016 (ClaimRank)."""

import polars as pl

from seqbench.loaders.debates.sentences import LABELLED_FEATURES, with_ids
from seqbench.loaders.loader import Loader, Splits, repository_archive
from seqbench.loaders.splits import with_folds
lazy from seqbench.loaders.raw import RawFiles, unquoted_tsv

_OUTLETS = ("CT", "ABC", "CNN", "WP", "NPR", "PF", "TG", "NYT", "FC")
_CORE_DEBATE = r"\d\d_\d\d_2016"


def read(raw: RawFiles) -> Splits:
    def table(pattern: str, columns: list[str]) -> pl.DataFrame:
        files = raw.matching(rf"{_CORE_DEBATE}_{pattern}\.tsv", f"26_09_2016_{pattern}.tsv")
        rows = unquoted_tsv(files, columns).filter(pl.col("line") != "ID")
        return with_ids(rows.with_columns(pl.col("file").str.replace("_cb", "_ann")))

    scores = table("cb", ["line", "speaker", "claimbuster_score", "text"])
    rows = (
        table("ann", ["line", "speaker", "outlets", *_OUTLETS, "text"])
        .join(scores.select("id", "claimbuster_score"), "id", "left", maintain_order="left")
        .cast({"outlets": pl.Int64, "claimbuster_score": pl.Float64})
        .with_columns(label=(pl.col("outlets") > 0).cast(pl.Int64))
    )
    return {"test": with_folds(rows, "transcript", rows["transcript"].n_unique())}


CW_USPD = Loader(
    name="cw-uspd-2016",
    version="1.0.0",
    summary="The four US general-election debates of 2016, with what nine outlets fact-checked.",
    homepage="https://github.com/apepa/claim-rank",
    licence="None is stated; the authors ask for a citation.",
    may_redistribute=False,
    citation="Gencheva, Nakov, Màrquez, Barrón-Cedeño and Koychev (2017). A Context-Aware Approach "
    "for Detecting Worth-Checking Claims in Political Debates. RANLP.",
    downloads=(repository_archive("apepa/claim-rank", "0a76178090646028d37f7abbafbd73efc7597276"),),
    features=LABELLED_FEATURES
    | {
        "outlets": "How many of the nine outlets checked the sentence",
        "claimbuster_score": "The score that the ClaimBuster web demo gave it",
        "fold": "One for each debate",
    },
    read=read,
    fingerprints={"test": "f0794c9e31c32a09"},
    notes=("Lines count from 0, as in the authors' files. Their four later events are left out.",),
    audited=("transcript", "text"),
)
