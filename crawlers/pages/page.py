"""A parsed page, and what any article says of itself."""

import re
from collections.abc import Iterator
from functools import cached_property

from selectolax.lexbor import LexborHTMLParser, LexborNode
lazy from w3lib.encoding import html_to_unicode

from seqbench.crawlers import urls
from seqbench.crawlers.pages.dates import day_in_url, iso_day
from seqbench.crawlers.pages.linked_data import Item, as_list, as_text, has_type, items_of
from seqbench.crawlers.pages.parsing import tree_of
from seqbench.crawlers.pages.text import lines_of, plain, text_of, words
from seqbench.crawlers.sites.catalogue import OTHER, site_of
from seqbench.crawlers.sites.site import Pick, Site

_BODIES = (".entry-content", "[itemprop=articleBody]", ".post-content", "article", "main", "body")
#: Other articles' claims and verdicts stand in these.
_CLUTTER = (
    "nav, aside, footer, form button, figcaption, .twitter-tweet, #comments, .comments, "
    '.comment-list, .sidebar, #sidebar, [class*="related" i], [class*="yarpp"], article article'
)
_DATE_METAS = (
    *("article:published_time", "og:article:published_time", "datepublished", "publish-date"),
    *("publishdate", "pubdate", "date", "dc.date.issued", "dcterms.date", "sailthru.date"),
)
_DATE_NODES = ("[itemprop=datePublished]", "time[pubdate], time.published, time.entry-date")
_OPENING_CHARACTERS = 100_000


def decoded(content: bytes, content_type: str = "") -> str:
    # A browser saves as UTF-8, and leaves the page's own declaration as it was.
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return html_to_unicode(content_type, content)[1]


def picked(scope: LexborNode | LexborHTMLParser, picks: tuple[Pick, ...]) -> Iterator[str]:
    for pick in picks:
        for node in scope.css(pick.css):
            text = plain(node.attrs.get(pick.attribute) or "") if pick.attribute else text_of(node)
            if pick.pattern:
                match = re.search(pick.pattern, text)
                text = match[1].strip() if match else ""
            if text:
                yield text


class Page:
    def __init__(self, html: str, url: str | None) -> None:
        self.tree = tree_of(html)
        self.url = urls.original(url) if url else self.canonical or ""
        self.items: list[Item] = items_of(self.tree, self.url)
        self.tree.strip_tags(["script", "style", "template", "svg", "iframe"], recursive=True)

    @cached_property
    def metas(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for meta in (node.attributes for node in self.tree.css("meta[content]")):
            if name := meta.get("property") or meta.get("name"):
                found.setdefault(name.lower(), []).append(meta["content"] or "")
        return found

    def meta(self, name: str) -> str | None:
        return as_text(self.metas.get(name))

    @cached_property
    def canonical(self) -> str | None:
        link = self.tree.css_first("link[rel=canonical]")
        return urls.resolved((link and link.attrs.get("href")) or self.meta("og:url") or "")

    @cached_property
    def site(self) -> Site:
        """Whose layouts apply. A copy at another address still names its home."""
        return site_of(self.url) or site_of(self.canonical or "") or OTHER

    @cached_property
    def article(self) -> Item:
        for kinds in (("Article", "Posting"), "WebPage"):
            if found := next((item for item in self.items if has_type(item, kinds)), None):
                return found
        return {}

    @cached_property
    def title(self) -> str | None:
        tag = self.tree.css_first("title")
        stated = self.meta("og:title") or (tag and text_of(tag)) or ""
        headings = [text for node in self.tree.css("h1")[:5] if (text := text_of(node))]
        known = set(words(stated).split())
        # Some sites put their own name in an h1 too.
        best = max(headings, key=lambda h: len(known & set(words(h).split())), default=None)
        return best or stated or None

    @cached_property
    def shown_date(self) -> str | None:
        return next(filter(None, map(iso_day, picked(self.tree, self.site.date))), None)

    @cached_property
    def date(self) -> str | None:
        return self.shown_date or next(filter(None, self._stated_dates()), None)

    def _stated_dates(self) -> Iterator[str | None]:
        # A move to new software rewrites the metadata, and leaves the address.
        yield day_in_url(self.url)
        yield iso_day(as_text(self.article.get("datePublished")))
        yield from (iso_day(self.meta(name)) for name in _DATE_METAS)
        nodes = [self.tree.css_first(css) for css in _DATE_NODES]
        times = self.tree.css("time")
        # Of several bare times, any could be another post's.
        for node in filter(None, [*nodes, *(times if len(times) == 1 else ())]):
            yield iso_day(node.attrs.get("datetime") or node.attrs.get("content") or text_of(node))

    @cached_property
    def lines(self) -> list[str]:
        """The article's own text."""
        for css in (*self.site.body, *_BODIES):
            nodes = self.tree.css(css)[:50]
            headed = [node for node in nodes if node.css_first("h1")]
            if nodes:
                body = max(headed or nodes, key=lambda node: len(node.text())).clone()
                for node in body.css(_CLUTTER):
                    if node.mem_id != body.mem_id and not node.css_first("h1"):
                        node.remove(recursive=False)
                if lines := lines_of(body):
                    return lines
        return []

    @cached_property
    def opening(self) -> str:
        """As much of the text as can be searched once for each name in each claim."""
        return " ".join(self.lines)[:_OPENING_CHARACTERS]

    @cached_property
    def shown_reason(self) -> str | None:
        return next(picked(self.tree, self.site.reason), None)

    @cached_property
    def description(self) -> str | None:
        return self.meta("og:description")

    @cached_property
    def author(self) -> str | None:
        names = [as_text(self.linked(one)) for one in as_list(self.article.get("author"))]
        stated = ", ".join(filter(None, names)) or self.meta("author")
        shown = picked(self.tree, self.site.checker)
        return (
            next(shown, None) or stated or next(picked(self.tree, (Pick("[rel~=author]"),)), None)
        )

    @cached_property
    def category(self) -> str | None:
        return self.meta("article:section") or as_text(self.article.get("articleSection"))

    @cached_property
    def tags(self) -> list[str]:
        stated = self.metas.get("article:tag") or as_list(self.article.get("keywords"))
        tags = list(picked(self.tree, self.site.tags)) or stated or self.metas.get("keywords", [])
        split = (plain(tag) for text in tags if isinstance(text, str) for tag in text.split(","))
        return list(dict.fromkeys(filter(None, split)))

    @cached_property
    def _by_id(self) -> dict[str, Item]:
        fullest_last = sorted(self.items, key=len)
        return {item["@id"]: item for item in fullest_last if isinstance(item.get("@id"), str)}

    def linked(self, value: object) -> object:
        """The item that a bare `@id` points at."""
        if isinstance(value, dict) and isinstance(key := value.get("@id"), str):
            return self._by_id.get(key, {}) | value
        return value
