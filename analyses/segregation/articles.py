"""From page visits to the articles that were read, each with a slant, a kind and a channel."""

import polars as pl

from seqbench.analyses.segregation.addresses import outlet_of, page
from seqbench.analyses.segregation.channels import (
    CHANNELS,
    channel,
    channel_of,
    is_service,
    with_origins,
)
from seqbench.analyses.segregation.kinds import (
    FRONT,
    NEWS,
    OPINION,
    SOFT,
    kind_by_address,
    kind_by_text,
)
from seqbench.core.errors import InputError, counted, listed


def _hosts(visits: pl.DataFrame, slants: dict[str, float]) -> pl.DataFrame:
    """Hosts are few, so each is looked up once."""
    names = pl.concat([visits["host"].unique(), visits["origin"].unique()]).unique().drop_nulls()
    outlets = pl.Series([outlet_of(name, slants) for name in names], dtype=pl.String)
    return pl.DataFrame({"host": names, "outlet": outlets}).with_columns(
        outlet=pl.when(~is_service(pl.col("host"))).then("outlet"),
        channel=channel_of(pl.col("host")),
    )


def _at_outlets(visits: pl.DataFrame, slants: dict[str, float], gap: float) -> pl.DataFrame:
    visits = with_origins(visits, gap)
    hosts = _hosts(visits, slants)
    outlets = hosts.select("host", "outlet").drop_nulls()
    outlets = outlets.with_columns(
        slant=pl.col("outlet").replace_strict(slants, return_dtype=pl.Float64)
    )
    origins = hosts.select(origin="host", origin_outlet="outlet", origin_channel="channel")
    pages = visits.join(outlets, "host", maintain_order="left")
    if pages.is_empty():
        seen = visits["host"].unique(maintain_order=True)
        raise InputError(
            f"No visit is to an outlet with a slant. The log has {listed(seen, 4)}, and the "
            f"outlets are {listed(slants, 4)}. Give --slants a table of your readers' outlets."
        )
    return pages.join(origins, "origin", "left", maintain_order="left")


def articles_read(
    visits: pl.DataFrame, slants: dict[str, float], gap: float
) -> tuple[pl.DataFrame, list[str]]:
    """With notes on what was left out, and on how kinds and channels were told."""
    pages = _at_outlets(visits, slants, gap).with_columns(page=page(pl.col("url")))
    has_paths = (pages["page"] != "").any()
    given = pl.col("kind") if "kind" in pages else pl.lit(None, pl.String)
    pages = pages.with_columns(
        kind=given.fill_null(kind_by_address() if has_paths else NEWS),
        is_given=given.is_not_null(),
        channel=channel(pages).cast(pl.Enum(CHANNELS)),
    )
    read = pages.filter(pl.col("kind").is_in([NEWS, OPINION]))
    is_first = pl.struct("reader", "outlet", "page").is_first_distinct()
    articles = read.filter(is_first | (pl.col("page") == ""))
    notes = [
        f"Of {counted(len(visits), 'visit')} by {counted(visits['reader'].n_unique(), 'reader')}, "
        f"{len(pages):,} are to an outlet with a slant. Left out of those: "
        f"{counted(int((pages['kind'] == FRONT).sum()), 'front page')}, "
        f"{(pages['kind'] == SOFT).sum():,} that are not hard news and "
        f"{counted(len(read) - len(articles), 'repeated visit')}."
    ]
    if articles.is_empty():
        raise InputError(f"The log holds no news or opinion article. {notes[0]}")
    kinds = "Opinion is told by the section in the address."
    if not has_paths:
        kinds = "The log holds no paths, so each visit counts as an article of news."
    if "kind" in visits:
        kinds = "Kinds are the log's own. Where one is blank, the address tells it."
    if "text" in articles:
        told, remark = kind_by_text(articles)
        articles, kinds = articles.with_columns(told), f"{kinds} {remark}"
    channels = f"The channel is guessed from the page visited up to {gap:g} seconds before."
    if "referrer" in visits:
        channels = "The channel is told by the referrer."
    if "channel" in visits:
        channels = "Channels are the log's own. Where one is blank, it is inferred."
    kept = articles.select(
        "reader", "url", "outlet", "slant", pl.col("kind").cast(pl.Enum([NEWS, OPINION])), "channel"
    )
    return kept, [*notes, f"{kinds} {channels}"]
