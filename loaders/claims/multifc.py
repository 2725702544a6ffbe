"""MultiFC: claims from 26 fact-checking sites, with verdicts, metadata and search snippets."""

import ast
from contextlib import suppress

import polars as pl

from seqbench.core.errors import InputError, counted, listed
from seqbench.loaders.loader import Loader, Splits, repository_archive
from seqbench.loaders.splits import stable_hashes
lazy from seqbench.loaders.raw import RawFiles, unquoted_tsv

FIELDS = (
    *("id", "claim", "label", "url", "reason", "category", "speaker", "checker", "tags"),
    *("title", "publish_date", "claim_date", "entities"),
)
SITE = pl.col("id").str.head(4)
SNIPPET = pl.Struct({"rank": pl.Int64, "title": pl.String, "text": pl.String, "url": pl.String})
RECOVERED_LABELS = (
    "MultiFC's organisers withhold the test labels. These were recovered by a third party "
    "(Allein et al. 2023), so a score here can differ from one on CodaLab."
)


def _items(field: str | None) -> list[str]:
    """A Python list literal on some sites, and comma-separated on others."""
    items = (field or "").split(",")
    if field and field.startswith("["):
        with suppress(SyntaxError, TypeError, ValueError, RecursionError, MemoryError):
            items = [str(item) for item in ast.literal_eval(field)]
    return [item.strip() for item in items if item.strip() not in ("", "None")]


def _snippets(raw: RawFiles) -> pl.DataFrame:
    files = raw.matching(r"snippets/[a-z]{4}-\d+", "snippets/pomt-00001")
    rows = unquoted_tsv(files, list(SNIPPET.to_schema()))
    snippet = pl.struct(pl.exclude("file")).cast(SNIPPET)
    return rows.group_by(id="file").agg(snippets=snippet)


def _test_rows(raw: RawFiles) -> pl.DataFrame:
    by_site = raw.matching(r"test-[a-z]{4}\.tsv", "test/test-pomt.tsv")
    recovered = raw.matching(r"test-[a-z]{4}-labels\.tsv", "test/test-pomt-labels.tsv")
    rows = unquoted_tsv(by_site, [field for field in FIELDS if field != "label"]).join(
        unquoted_tsv(recovered, ["id", "label"]).drop("file"), on="id", how="left"
    )
    if len(unlabelled := rows.filter(pl.col("label").is_null())["id"]):
        raise InputError(f"No label for {counted(len(unlabelled), 'claim')}: {listed(unlabelled)}.")
    # The official order is lost, and in id order neighbours share labels.
    return rows.sort(stable_hashes(rows["id"]))


def read(raw: RawFiles) -> Splits:
    splits = {s: unquoted_tsv({f"{s}.tsv": raw.read(f"{s}.tsv")}, FIELDS) for s in ("train", "dev")}
    splits["test"] = _test_rows(raw)
    snippets = _snippets(raw)
    for split, rows in splits.items():
        rows = rows.with_columns(pl.col(FIELDS[3:]).replace("None", None), site=SITE)
        splits[split] = rows.join(snippets, "id", "left", maintain_order="left").with_columns(
            pl.col("snippets").fill_null([]),
            *(
                pl.Series(n, list(map(_items, rows[n])), pl.List(pl.String))
                for n in ("tags", "entities")
            ),
        )
    return splits


MULTIFC = Loader(
    name="multifc",
    version="1.0.0",
    summary="34,924 claims from 26 fact-checking sites, with their journalists' verdicts.",
    homepage="https://github.com/Marlon668/VerificationClaimsWithTimeAttribution",
    licence="None is stated; the text belongs to the sites.",
    may_redistribute=False,
    citation="Augenstein, Lioma, Wang, Chaves Lima, Hansen, Hansen and Simonsen (2019). MultiFC: A "
    "Real-World Multi-Domain Dataset for Evidence-Based Fact Checking of Claims. EMNLP-IJCNLP.",
    downloads=(
        repository_archive(
            "Marlon668/VerificationClaimsWithTimeAttribution",
            "8052c3e294797c8f9e00ef084cb94eec399b3b68",
        ),
    ),
    features={
        "id": "The official `claimID`",
        "site": "The four letters that name the fact-checking site",
        "claim": "The claim",
        "label": "The verdict, on the site's own scale",
        "speaker": "Who made the claim",
        "checker": "Who checked it",
        "category": "The site's category",
        "tags": "The site's tags",
        "entities": "Linked entities in the claim",
        "publish_date": "Of the fact-check, as the site writes it",
        "claim_date": "Of the claim, as the site writes it",
        "snippets": "Search results for the claim: `rank`, `title`, `text`, `url`",
        "url": "Of the fact-check; it can give the verdict away",
        "title": "Of the fact-check; it can give the verdict away",
        "reason": "The fact-check's reasoning; it gives the verdict away",
    },
    read=read,
    fingerprints={
        "train": "d8d3342d597c8420",
        "dev": "579d15494e640ada",
        "test": "0acf2efa89299d76",
    },
    notes=(
        RECOVERED_LABELS,
        "The splits are the official ones. Train and dev keep the official row order; that of "
        "test is lost. The official home is https://competitions.codalab.org/competitions/21163.",
    ),
    audited=("claim",),
)
