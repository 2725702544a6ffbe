"""A user's browsing log and table of slants."""

import polars as pl

from seqbench.analyses.segregation.addresses import host, page
from seqbench.analyses.segregation.channels import CHANNELS
from seqbench.analyses.segregation.kinds import NEWS, OPINION, SOFT
from seqbench.benchmarks.times import seconds
from seqbench.core.errors import InputError, listed
from seqbench.core.tables.layout import Column, Layout
from seqbench.core.tables.names import whole_names
from seqbench.core.tables.reader import Source, read_table
from seqbench.loaders.gaze.lab.cells import Cells

_PERSON = "(user|panell?ist|participant|person|respondent|visitor)(_?id)?"
_LOG = Layout(
    (
        Column("reader", ("reader(_?id)?", _PERSON)),
        Column("url", ("url", "(page|visit)_?url|address|link|page", "domain|host")),
        Column("time", ("time", "timestamp|date_?time|visit(ed)?_(time|at)", "date"), False),
        Column("referrer", ("(http_)?referr?er(_?url)?",), False),
        Column("device", required=False),
        Column("text", ("text", "(page_)?title|headline"), False),
        Column("kind", required=False),
        Column("channel", required=False),
    )
)
_SLANTS = Layout(
    (
        Column("domain", ("domain", "host|url|site", "outlet|source|id")),
        Column(
            "slant",
            ("slant", "score|bias|polarity|ideology", r"(\w+_)?align(ment)?|conservative_share"),
            takes_leftover=True,
        ),
    ),
    orders=(("domain", "slant"),),
    wary=True,
)
_KINDS = {NEWS: NEWS, OPINION: OPINION, "other": SOFT}


def _chosen(cells: Cells, name: str, known: dict[str, str]) -> pl.Series:
    words = cells.text(name).str.to_lowercase()
    cells.table.refuse(
        ~words.is_in(list(known)).fill_null(True),
        f"with an unknown {name}",
        f"Write {listed(known)} or nothing, or remove the column to have it inferred.",
        name,
    )
    return words.replace(known)


def read_log(source: Source) -> pl.DataFrame:
    """`reader`, `url`, `host` and those of the other columns that the log has."""
    cells = Cells(read_table(source, _LOG, "The log"))
    if not {"time", "referrer", "channel"} & cells.columns:
        raise InputError(
            f"{cells.table.name} has no column named 'referrer', 'time' or 'channel', so the way "
            "to each article cannot be told. Add one of them."
        )
    visits = cells.frame(("url", "referrer", "device", "text"), ())
    visits = visits.with_columns(whole_names(cells.table, "reader"))
    for name in ("reader", "url"):
        cells.refuse(visits[name].is_null(), f"with a blank {name}", "reader", "url")
    if "time" in cells:
        visits = visits.with_columns(seconds(cells))
        # A column that the tracker never filled says nothing about how anyone arrived.
        if "referrer" in visits and visits["referrer"].is_null().all():
            visits = visits.drop("referrer")
    for name, known in (("kind", _KINDS), ("channel", {name: name for name in CHANNELS})):
        if name in cells:
            visits = visits.with_columns(_chosen(cells, name, known))
    return visits.with_columns(host=host(pl.col("url")))


def read_slants(source: Source) -> dict[str, float]:
    """By domain. A domain with no slant is left out."""
    cells = Cells(read_table(source, _SLANTS, "The table of slants"))
    domain, slant = pl.col("domain"), pl.col("slant")
    rows = cells.frame(["domain"], ["slant"]).select(slant, name=host(domain), path=page(domain))
    is_bad = ~pl.col("name").str.contains(r"^[\w-]+(\.[\w-]+)+$") | (pl.col("path") != "")
    cells.table.refuse(
        rows.select(is_bad.fill_null(True)).to_series(),
        "with no plain domain",
        "Name each outlet by its domain alone, such as example.com.",
        "domain",
    )
    cells.table.refuse(
        rows.select(slant.drop_nulls().n_unique().over("name") > 1).to_series(),
        "with a domain that has several slants",
        "Keep one row a domain.",
        "domain",
        "slant",
    )
    slants = dict(rows.drop_nulls().select("name", "slant").iter_rows())
    if len(set(slants.values())) < 2:
        raise InputError(f"{cells.table.name} needs two or more outlets with different slants.")
    return slants
