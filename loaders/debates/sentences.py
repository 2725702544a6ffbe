"""The schema that all debate datasets share, and the CheckThat! file form."""

import polars as pl

from seqbench.core.errors import InputError, quoted
lazy from seqbench.loaders.raw import unquoted_tsv

FEATURES = {
    "id": "`<transcript>:<line>`",
    "transcript": "The stem of the transcript's file",
    "line": "The sentence's number in it",
    "speaker": "Who spoke; `SYSTEM` for the audience",
    "text": "The sentence",
}
LABELLED_FEATURES = FEATURES | {"label": "1 for a check-worthy sentence, else 0"}
DEV_SHARE = 0.2


def with_ids(rows: pl.DataFrame) -> pl.DataFrame:
    """Derives `transcript` and `id` from `file` and `line`, and sorts by them."""
    return (
        rows.with_columns(
            transcript=pl.col("file").str.replace(r"\.\w+$", ""), line=pl.col("line").cast(pl.Int64)
        )
        .with_columns(id=pl.format("{}:{}", "transcript", "line"))
        .sort("transcript", "line")
    )


def checkthat_rows(files: dict[str, bytes], labelled: bool = True) -> pl.DataFrame:
    rows = unquoted_tsv(files, ["line", "speaker", "text", "label"][: 3 + labelled])
    for column, pattern in {"line": r"^[0-9]{1,9}$", "label": "^[01]$"}.items():
        if column in rows and len(odd := rows.filter(~pl.col(column).str.contains(pattern))):
            raise InputError(f"{odd['file'][0]} has {quoted(odd[column][0])} as a {column}.")
    # Only files that went through a spreadsheet, which all end lines in CRLF, are quoted.
    saved_by_spreadsheet = pl.col("file").is_in([n for n, data in files.items() if b"\r\n" in data])
    unwrapped = pl.col("text").str.extract(r'^"(.*)"$').str.replace_all('""', '"', literal=True)
    rows = rows.with_columns(
        text=pl.coalesce(pl.when(saved_by_spreadsheet).then(unwrapped), "text")
    )
    return with_ids(rows.with_columns(pl.col("^label$").cast(pl.Int64)))
