"""LIAR-PLUS's justifications, each beside the rest of its ruling."""

import io

import polars as pl

from seqbench.core.patterns import with_ascii_boundaries
from seqbench.core.progress import track
from seqbench.core.sentences import sentences
from seqbench.loaders.audit import normalised
from seqbench.loaders.claims.liar import LIAR, REPOSITORY
from seqbench.loaders.claims.liar import read as read_liar
from seqbench.loaders.claims.multifc import MULTIFC
from seqbench.loaders.loader import Download, Loader, Splits
lazy from seqbench.loaders.raw import RawFiles
lazy from seqbench.loaders.store import build

_FOLDER = REPOSITORY + "c6a49c30c155685bcbad81bbbf18ae86db9d01bc/dataset/"
_FILES = {
    "train": ("train2.tsv", "16e43eb10f735cb7f7ed8afc58c97fdf92c788f392dcccbe8594530277a42325"),
    "dev": ("val2.tsv", "45fac5748e2da08898a4fda0cb02e4c107990a0111b4a6c3aed1956b38a309a2"),
    "test": ("test2.tsv", "ce7fb35de76bf0c824e369e0fa4ab63405078ed178ecb02f181fc77dae3dec30"),
}
_LETTERS_TO_MATCH = 30
_CLOSING = r'\b(Our ([Rr]uling|[Rr]ating|[Cc]onclusion)|Summing [Uu]p):? [A-Z"\u201c]'
_VERDICT = (
    r"(?i:\b(rat(e|es|ed|ing)|rul(e|es|ed|ing)|finds?|found|gives?|gave|earns?|earned|gets|truth-o-"
    r"meter)\b).*\b(True|False|TRUE|FALSE)\b|(?i:pants[ -]on[ -]fire|\b(half|mostly|barely)[ -]"
    r"(true|false)\b|\bwe (rate|rule)\b)"
)


def before_justification(rows: pl.DataFrame) -> pl.DataFrame:
    """Adds `sentences`: `reason` up to its closing section, less those that state a verdict.

    Rows whose `reference` is not from their `reason` are dropped.
    """
    rows, wanted = rows.with_row_index("row"), pl.col("wanted")
    parts = rows.select("row", wanted=normalised("reference"), all=normalised("reason"))
    starts = [
        ruling.rfind(start) if start else -1
        for start, ruling in parts.select(wanted.str.head(_LETTERS_TO_MATCH), "all").rows()
    ]
    rulings = track(rows["reason"], "Cutting rulings", len(rows))
    split = [list(sentences(text, written=True)) for text in rulings]
    sentence, letters = pl.col("sentences"), pl.col("letters")
    kept = (
        parts.select("row", wanted, start=pl.Series(starts), sentences=pl.Series(split))
        .explode("sentences")
        .with_columns(letters=normalised("sentences"))
        .filter(
            letters.str.len_chars().cum_sum().over("row") <= pl.col("start"),
            sentence.str.contains(_CLOSING).cum_sum().over("row") == 0,
            ~wanted.str.contains(letters, literal=True),
            ~sentence.str.contains(with_ascii_boundaries(_VERDICT)),
        )
    )
    return rows.join(kept.group_by("row").agg(sentence), "row", maintain_order="left")


def _rulings() -> pl.DataFrame:
    multifc = build(MULTIFC)
    rows = pl.concat(multifc.scan(split) for split in MULTIFC.fingerprints)
    rows = rows.filter(pl.col("site") == "pomt").sort("id").drop_nulls("reason")
    return rows.select("reason", key=normalised("claim")).collect()


def read(raw: RawFiles) -> Splits:
    rulings, splits = _rulings(), {}
    for split, claims in read_liar(raw).items():
        records = pl.read_csv(
            io.BytesIO(raw.read(_FILES[split][0])),
            separator="\t",
            has_header=False,
            infer_schema=False,
        )
        # The records were shifted by merged lines, and the justifications were not: the n-th one
        # belongs to LIAR's n-th line.
        rows = (
            claims.head(len(records))
            .with_columns(reference=records[:, -1], verdict="label", key=normalised("claim"))
            .drop_nulls("reference")
            .join(rulings, "key", maintain_order="left_right")
        )
        splits[split] = before_justification(rows).unique("id", keep="first", maintain_order=True)
    return splits


LIAR_PLUS = Loader(
    name="liar-plus",
    version="1.0.0",
    summary="PolitiFact's rulings on LIAR's statements, and the justification that closes each.",
    homepage=LIAR.homepage,
    licence=LIAR.licence,
    may_redistribute=False,
    citation="Alhindi, Petridis and Muresan (2018). Where is Your Evidence: Improving "
    "Fact-checking by Justification Modeling. FEVER. The rulings are from MultiFC (Augenstein et "
    "al. 2019).",
    downloads=(
        *LIAR.downloads,
        *(Download(_FOLDER + name, sha256) for name, sha256 in _FILES.values()),
    ),
    features={
        "id": "As in `liar`",
        "claim": "The statement",
        "sentences": "The ruling, without its closing section and its verdict",
        "reference": "The justification, cut by a program from the closing section",
        "verdict": "One of six ratings",
    },
    read=read,
    fingerprints={
        "train": "fd5532dd1debe02b",
        "dev": "dee3352cf3b33e80",
        "test": "b2dafcb087a9ade2",
    },
    notes=(
        "Most justifications in the published files stand beside another statement. Here each is "
        "back with its own, and a statement is kept only if the justification's first "
        f"{_LETTERS_TO_MATCH} letters are found in its ruling. The splits are LIAR's.",
    ),
    audited=("claim",),
)
