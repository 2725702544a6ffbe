"""`extract`: the claims on a saved page."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from seqbench.core.archives import GZIP_MAGIC
from seqbench.core.errors import InputError, quoted
from seqbench.core.extras import require_extra
from seqbench.core.paths import user_path
from seqbench.core.progress import working
from seqbench.core.spool import Spool
from seqbench.crawlers import urls
lazy from seqbench.crawlers.archive import replies
lazy from seqbench.crawlers.jobs import BadReplyError
lazy from seqbench.crawlers.net.settings import MAX_REPLY_BYTES
lazy from seqbench.crawlers.pages.claims import as_claims, claims_in_feed, claims_of
lazy from seqbench.crawlers.pages.linked_data import as_item, as_list, as_text
lazy from seqbench.crawlers.pages.markup import from_google
lazy from seqbench.crawlers.pages.page import Page, decoded
lazy from seqbench.crawlers.readers import records_of


def _in_json(value: Any) -> Iterator[dict[str, Any]]:
    """ClaimReview, a Data Commons feed, a reply of Google's API, or WordPress posts."""
    yield from claims_in_feed([value])
    yield from as_claims(from_google({"claims": as_item(value).get("claims", value)}))
    for post in map(as_item, as_list(value)):
        if body := as_item(post.get("content")).get("rendered"):
            title = as_item(post.get("title")).get("rendered")
            html = f"<h1>{title}</h1><time datetime='{post.get('date')}' pubdate></time>{body}"
            yield from claims_of(Page(html, urls.resolved(as_text(post.get("link")) or "")))


def _in_archive(path: Path) -> Iterator[dict[str, Any]]:
    for _, job, reply in replies(path):
        with suppress(BadReplyError):  # as the crawl itself passed it over
            yield from (record.value for record in records_of(job, reply) if record.kind == "claim")


def _distinct(claims: Iterator[dict[str, Any]]) -> list[dict[str, Any]]:
    return list({claim["id"]: claim for claim in claims}.values())


def _is_json(text: str) -> bool:
    return text.lstrip().startswith(("{", "["))


def _in_text(text: str, name: str, url: str | None) -> list[dict[str, Any]]:
    if not _is_json(text):
        return claims_of(Page(text, url))
    try:
        value = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is damaged JSON: {error}") from error
    return _distinct(_in_json(value))


@working("Extracting claims")
def extract(page: str | bytes | os.PathLike[str], url: str | None = None) -> list[dict[str, Any]]:
    """The claims in a page, given as its HTML or as a path. Nothing is fetched.

    `url` is the page's own address; by default, the one that the page states. The path may also
    be that of a WARC file, or of a saved reply of one of the APIs.
    """
    require_extra("scrapy", "Extraction")
    if url is not None and not urls.resolved(url):
        raise InputError(f"{quoted(url)} is no web address. Start it with https://.")
    name = "The page"
    if isinstance(page, str) and ("<" in page or "\n" in page or page.startswith("{")):
        page = page.encode(errors="replace")
    elif not isinstance(page, bytes):
        name = os.fspath(page)
        if name.startswith(("http:/", "https:/")):
            raise InputError("extract reads a saved page, and fetches none. Save it, or crawl it.")
        if name.lower().endswith((".warc", ".warc.gz")):
            return _distinct(_in_archive(user_path(page)))
        page = Spool.open(name).decompressed().head(MAX_REPLY_BYTES + 1)
    if len(page) > MAX_REPLY_BYTES:
        raise InputError(f"{name} is larger than {MAX_REPLY_BYTES >> 20} MiB, which is the limit.")
    text = decoded(page)
    is_binary = "\0" in text[:1000] or page.startswith((b"%PDF", GZIP_MAGIC))
    if not _is_json(text) and (is_binary or "<" not in text):
        raise InputError(f"{name} is neither HTML nor JSON. Save the page as HTML.")
    try:
        return _in_text(text, name, url)
    except BadReplyError as error:
        raise InputError(f"{name} cannot be read: it is {error}.") from error
