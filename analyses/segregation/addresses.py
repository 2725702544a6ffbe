"""Columns of web addresses, taken apart as text. None is ever fetched."""

from collections.abc import Container

import polars as pl

_SCHEME = r"^(?:[a-zA-Z][\w+.-]*:)?//"
_TRACKING = r"[?&](?:utm_\w+|[a-z]{1,3}clid|mc_[ce]id|smid|cmpid|ref|smtyp|ocid|ncid)=[^&]*"


def host(url: pl.Expr) -> pl.Expr:
    """In lower case, and without `www.`. The scheme may be missing."""
    name = url.str.extract(rf"(?:{_SCHEME}|^)(?:[^/?#@]*@)?([^/?#:]*)").str.to_lowercase()
    return name.str.strip_prefix("www.").str.strip_chars_end(".")


def page(url: pl.Expr) -> pl.Expr:
    """The path and query in lower case, without the marks that tell only how it was reached."""
    rest = url.str.replace(rf"(?:{_SCHEME}|^)[^/?#]*", "").str.to_lowercase()
    rest = rest.str.replace_all(f"#.*|{_TRACKING}", "").str.replace(r"^([^?&]*)&", "$1?")
    return rest.str.replace(r"(?:/amp)?/*(\?|$)", "$1").str.strip_chars_start("/")


def outlet_of(name: str, outlets: Container[str]) -> str | None:
    """The longest of the domains that a host is, or lies under."""
    labels = name.split(".")
    endings = (".".join(labels[at:]) for at in range(len(labels)))
    return next((ending for ending in endings if ending in outlets), None)
