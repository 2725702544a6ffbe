"""The links in a listing, whether it is HTML, a sitemap, a feed or JSON."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml import etree

from seqbench.core.archives import GZIP_MAGIC
from seqbench.crawlers import urls
from seqbench.crawlers.jobs import BadReplyError
from seqbench.crawlers.pages.linked_data import json_of, walk
from seqbench.crawlers.pages.page import decoded
from seqbench.crawlers.pages.parsing import tree_of

#: The sitemap protocol's own limit.
MAX_SITEMAP_BYTES = 50 << 20
_XML_ROOT = re.compile(rb"<(?:\w+:)?(?:urlset|sitemapindex|rss|feed|RDF)[\s>]")
_ALTERNATES = (
    'link[rel=alternate]:is([type*="rss"], [type*="atom"]):not([href*="comments"]), '
    'link[rel="https://api.w.org/"]'
)


@dataclass
class Links:
    pages: list[str] = field(default_factory=list)
    #: Further sitemaps and feeds, each with the time of its last change where that is stated.
    indexes: dict[str, str | None] = field(default_factory=dict)


def _in_html(html: str, url: str) -> Links:
    tree = tree_of(html)
    anchors = [node.attrs.get("href") or "" for node in tree.css("a[href], link[rel=next]")]
    if base := tree.css_first("base[href]"):
        url = urls.resolved(base.attrs.get("href") or "", url) or url
        anchors = [urls.resolved(anchor, url) or "" for anchor in anchors]
    return Links(anchors, {node.attrs.get("href") or "": None for node in tree.css(_ALTERNATES)})


def _in_xml(content: bytes) -> Links:
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    root, links = etree.fromstring(content.lstrip(), parser), Links()
    if root is None:  # all that the parser could recover
        raise BadReplyError("a damaged sitemap")
    for entry in root.iter("{*}url", "{*}sitemap", "{*}item", "{*}entry"):
        if entry.tag.endswith("sitemap"):  # type: ignore[union-attr,arg-type]
            links.indexes[entry.findtext("{*}loc") or ""] = entry.findtext("{*}lastmod")
            continue
        for link in entry.iterchildren("{*}loc", "{*}link"):
            if link.get("rel", "alternate") == "alternate" and not link.get("hreflang"):
                links.pages.append(link.get("href") or link.text or "")
    return links


def _in_json(value: object, url: str) -> Iterator[str]:
    for item in walk(value):
        for key, text in item.items():
            if isinstance(text, str) and key in ("link", "canonical_url"):
                yield text
            elif isinstance(text, str) and key in ("data", "rendering"):
                yield from _in_html(text, url).pages


def links_of(content: bytes, url: str, content_type: str = "") -> Links:
    try:
        if content.startswith(GZIP_MAGIC):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_SITEMAP_BYTES + 1)
        if len(content) > MAX_SITEMAP_BYTES:
            raise BadReplyError("an oversized sitemap")
        is_xml = _XML_ROOT.search(content[:2000]) and b"<html" not in content[:2000]
        links = _in_xml(content) if is_xml else None
    except (OSError, ValueError, EOFError, zlib.error, etree.XMLSyntaxError) as error:
        raise BadReplyError("a damaged sitemap") from error
    if not links:
        text = decoded(content, content_type)
        if url.endswith("/robots.txt"):
            links = Links([], dict.fromkeys(re.findall(r"(?im)^sitemap:[ \t]*(\S+)", text)))
        elif text.lstrip().startswith(("{", "[")):
            if (value := json_of(text)) is None:
                raise BadReplyError("damaged JSON")
            links = Links(list(_in_json(value, url)))
        else:
            links = _in_html(text, url)
    pages = (urls.resolved(link, url) for link in dict.fromkeys(links.pages) if link)
    indexes = ((urls.resolved(link, url), at) for link, at in links.indexes.items() if link)
    return Links(list(dict.fromkeys(filter(None, pages))), {u: at for u, at in indexes if u})
