"""Vispubdata: the papers of the IEEE VIS conferences."""

import polars as pl

from seqbench.loaders.loader import Download, Loader, Splits
lazy from seqbench.loaders.raw import RawFiles, filled

_COPY = (
    "https://raw.githubusercontent.com/john-guerra/visPubNetwork/"
    "75a42c00f11936ee8db0e09cc793dfad3a0589f8/"
    "IEEE%20VIS%20papers%201990-2015%20-%20Main%20dataset.csv"
)
_FIRST_OF_DEV, _FIRST_OF_TEST = 2012, 2014


def _entries(column: str, separator: str) -> pl.Expr:
    entries = pl.col(column).fill_null("").str.split(separator)
    tidy = entries.list.eval(pl.element().str.replace_all(r"\s+", " ").str.strip_chars())
    return tidy.list.filter(pl.element() != "").list.unique(maintain_order=True)


def read(raw: RawFiles) -> Splits:
    # A download keeps the escapes of its address in its name.
    name, content = raw.matching(r"IEEE(?: |%20)VIS[^/]*\.csv", "IEEE VIS papers.csv").popitem()
    papers = pl.read_csv(content, infer_schema=False).select(
        id=pl.col("Paper DOI").str.strip_chars(),
        year=pl.col("Year").cast(pl.Int64),
        conference="Conference",
        title=pl.col("Paper Title").str.strip_chars(),
        abstract=pl.col("Abstract").str.strip_chars(),
        authors=_entries("Deduped author names", ";"),
        keywords=_entries("Author Keywords", ","),
        references=_entries("References", ";"),
    )
    papers, year = filled(papers, name, "id", "year").sort("year", "id"), pl.col("year")
    return {
        "train": papers.filter(year < _FIRST_OF_DEV),
        "dev": papers.filter(year.is_between(_FIRST_OF_DEV, _FIRST_OF_TEST, "left")),
        "test": papers.filter(year >= _FIRST_OF_TEST),
    }


VISPUBDATA = Loader(
    name="vispubdata",
    version="1.0.0",
    summary="The 2,752 IEEE VIS papers of 1990 to 2015, with their citations of one another.",
    homepage="https://www.vispubdata.org",
    licence="None is stated. The abstracts come from IEEE publications.",
    may_redistribute=False,
    citation="Isenberg et al. (2017). vispubdata.org: A Metadata Collection about IEEE "
    "Visualization (VIS) Publications. IEEE TVCG.",
    downloads=(
        Download(_COPY, "93e7823f3cd73a2d95957f215ea20242d656fe814f3cb445fa62d301aa2f014f"),
    ),
    features={
        "id": "The paper's DOI",
        "year": "Of its conference",
        "conference": "Vis, InfoVis, VAST or SciVis",
        "title": "Its title",
        "abstract": "Missing for 50 papers",
        "authors": "A list of names, each spelled in one way",
        "keywords": "A list of the authors' own keywords, which are free text",
        "references": "The DOIs of the VIS papers that it cites",
    },
    read=read,
    fingerprints={
        "train": "1d3f646c15b482a2",
        "dev": "cac050fd37156d30",
        "test": "a1aa57118041aca7",
    },
    audited=("title",),
    notes=("There is no official split. `dev` is 2012 and 2013, and `test` is 2014 and 2015.",),
)
