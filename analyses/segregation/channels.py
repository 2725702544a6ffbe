"""How a reader came to an article."""

import polars as pl

from seqbench.analyses.segregation.addresses import host

DIRECT, SOCIAL, SEARCH, AGGREGATOR, OTHER = "direct", "social", "search", "aggregator", "other"
NAMED_CHANNELS = (DIRECT, SOCIAL, SEARCH, AGGREGATOR)
CHANNELS = (*NAMED_CHANNELS, OTHER)

_ANY_COUNTRY = r"(com?\.)?[a-z]{2,3}"
_MAIL = r"^(web)?mail\d*\.|\.mail\.|^outlook\.|^com\.google\.android\.gm$"
_SEARCH = (
    rf"^(m\.|html\.|lite\.)?(google|bing|duckduckgo|yandex|baidu|ecosia|startpage|qwant|ask|kagi)"
    rf"\.{_ANY_COUNTRY}$|(^|\.)search\.|googlequicksearchbox$"
)
_SOCIAL = (
    r"(^|\.)(facebook|twitter|reddit|linkedin|instagram|pinterest|tumblr|tiktok|youtube|whatsapp"
    rf"|messenger|snapchat|discord|nextdoor|threads|telegram)\.{_ANY_COUNTRY}$"
    r"|^(t\.co|t\.me|x\.com|fb\.me|lnkd\.in|youtu\.be|(go\.)?bsky\.app|mastodon\.\w+|vk\.com)$"
    r"|^(com|org)\.(facebook|twitter|reddit|linkedin|instagram|telegram|whatsapp)\b"
)
_AGGREGATORS = (
    rf"^news\.(google|url\.google|ycombinator)\.|(^|\.)(yahoo|msn|aol)\.{_ANY_COUNTRY}$|^apple\.news$"
    r"|(^|\.)(drudgereport|flipboard|smartnews|newsbreak|feedly|digg|memeorandum|newsnow|upday"
    rf"|getpocket|realclearpolitics)\.{_ANY_COUNTRY}$"
)
#: What networks, and sites' own share buttons, add to a link.
_SHARED = (
    r"(?i)[?&](fbclid=|smid=(fb|tw)|utm_medium=social|utm_source=(fb|facebook|twitter|reddit))"
)


def is_service(name: pl.Expr) -> pl.Expr:
    """Mail and search on a portal's domain are not its news."""
    return name.str.contains(f"{_MAIL}|{_SEARCH}")


def channel_of(name: pl.Expr) -> pl.Expr:
    """The channel that a host stands for, or null. Mail is social: someone sent the link."""
    return (
        pl.when(name.str.contains(f"{_MAIL}|{_SOCIAL}"))
        .then(pl.lit(SOCIAL))
        .when(name.str.contains(_SEARCH))
        .then(pl.lit(SEARCH))
        .when(name.str.contains(_AGGREGATORS))
        .then(pl.lit(AGGREGATOR))
    )


def with_origins(visits: pl.DataFrame, gap: float) -> pl.DataFrame:
    """Adds `origin`: the referrer's host or else, if it was `gap` seconds ago at most, the last."""
    if "time" in visits:
        visits = visits.sort("reader", "time", maintain_order=True)
    if "referrer" in visits:
        return visits.with_columns(origin=host(pl.col("referrer")))
    if "time" not in visits:
        return visits.with_columns(origin=pl.lit(None, pl.String))
    screen = [name for name in ("reader", "device") if name in visits]
    is_recent = pl.col("time").diff().over(screen) <= gap
    return visits.with_columns(origin=pl.when(is_recent).then(pl.col("host").shift().over(screen)))


def channel(articles: pl.DataFrame) -> pl.Expr:
    """From `origin`, with the outlet and the channel that it stands for."""
    # A referrer is a link that was followed. An earlier page may only have been left.
    is_linked = pl.col("origin").str.contains(r"\w\.\w") & ("referrer" in articles)
    return pl.coalesce(
        *(["channel"] if "channel" in articles else []),
        pl.when(pl.col("origin_outlet") == pl.col("outlet")).then(pl.lit(DIRECT)),
        "origin_channel",
        pl.when(pl.col("url").str.contains(_SHARED)).then(pl.lit(SOCIAL)),
        pl.when(is_linked).then(pl.lit(OTHER)),
        pl.lit(DIRECT),
    )
