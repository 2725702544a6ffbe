"""Saved pages and replies: their claims, transcripts, text and links."""

import csv
import gzip
import json
import re
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import seqbench
from seqbench.crawlers.jobs import BadReplyError
from seqbench.crawlers.pages.links import links_of
from seqbench.crawlers.pages.page import Page, decoded
from seqbench.crawlers.pages.transcripts import transcript_of
from seqbench.crawlers.sites.catalogue import SITES
from seqbench.crawlers.urls import parts
from tools.fuzz.case import Case, Files, require
from tools.fuzz.mirror import STORED_CRAWL, mirrored
from tools.fuzz.mutations import changed_json, gzipped
from tools.fuzz.values import CELLS, DATES

_URL = "https://www.snopes.com/fact-check/moon/"
_REVIEW = {
    "@type": "ClaimReview",
    "url": _URL,
    "datePublished": "2020-03-04",
    "claimReviewed": "Jane Roe says the Moon is cheese.",
    "author": {"@id": "#us", "name": "A Checker"},
    "itemReviewed": {"author": [{"name": "Jane Roe"}], "datePublished": "March 1, 2020"},
    "reviewRating": {"alternateName": "False", "ratingValue": 1},
}
_ARTICLE = {"@type": "NewsArticle", "author": {"@id": "#us"}, "keywords": ["a, b"], "name": "Moon"}
_REPLIES = (
    {"dataFeedElement": [{"item": [_REVIEW]}]},
    {"claims": [{"text": "Cheese", "claimReview": [{"url": _URL, "textualRating": "False"}]}]},
    [{"link": _URL, "title": {"rendered": "Moon"}, "content": {"rendered": "<p>Verdict: False"}}],
)
_FEEDS = (
    f"<urlset><url><loc>{_URL}</loc></url></urlset>",
    f"<sitemapindex><sitemap><loc>{_URL}</loc><lastmod>2020</lastmod></sitemap></sitemapindex>",
    f'<rss><item><link>{_URL}</link></item><entry><link href="/a"/></entry></rss>',
)
_PROSE = (
    '<h1>FALSE: The Moon is cheese</h1><link rel="canonical" href="{url}"><base href="{url}">',
    '<p>Claim: "{text}," said Jane Roe.</p><p>Verdict: False. {text}</p>',
    '<p>We rate this claim False.</p><time datetime="{day}" pubdate>{day}</time><a href="{url}">',
    '<div class="field-docs-content"><p><b>ROE:</b> {text} (APPLAUSE)<p>DOE: No. {text}</div>',
    '<div itemscope itemtype="http://schema.org/ClaimReview" itemref="r"><p id="r" itemprop='
    '"claimReviewed">{text}</p><a itemprop="url" href="{url}"></a><p itemprop="reviewRating" '
    'itemscope><meta itemprop="name" content="False"></div>',
    '<meta property="og:url" content="{url}"><meta name="date" content="{day}">',
)
_URLS = (_URL, _URL, "", "/a", "http://[", "http://a:x/", "http://\u2100/", "//", "javascript:1")
#: Repeated, these test whether the time grows faster than the page.
_FLOODS = (
    *("<div>", "<b>", "<article>", "<p><b>A:</b>", "<!--", "<a ", '<a b="', "&amp;", "<table>"),
    *("A ", "Aa ", "A.", "A-", '"', "(", " ", "we rate the claim ", "<p>Claim: Big Moon", "{", "["),
    *('<p itemscope itemprop="a" itemref="r">', "<h1>", "<time>", "False - ", "1", "<aside>"),
)


@cache
def _real_pages() -> list[dict[str, str]]:
    if not (folder := mirrored("pages")):
        return []
    with (folder / "MANIFEST.tsv").open() as file:
        return [
            row | {"file": str(folder / row["file"])}
            for row in csv.DictReader(file, delimiter="\t")
        ]


def _made_up(random: Random) -> str:
    text = random.choice(("The Moon is cheese", "The Moon is cheese", *random.sample(CELLS, 2)))
    filled = {"text": text, "url": random.choice(_URLS), "day": random.choice(DATES)}
    html = "".join(random.sample(_PROSE, random.randint(1, 3))).format(**filled)
    if (chance := random.random()) < 0.4:
        items = json.dumps(changed_json([_REVIEW, _ARTICLE], random))
        return f'<script type="application/ld+json">{items}</script>{html}'
    if chance < 0.6:
        return json.dumps(changed_json(random.choice(_REPLIES), random))
    return random.choice(_FEEDS) if chance < 0.7 else html


def _flooded(content: bytes, random: Random) -> bytes:
    at = random.choice([0, *(gap.end() for gap in re.finditer(rb"[> ]", content))])
    return (
        content[:at]
        + random.choice(_FLOODS).encode() * random.choice((300, 4_000, 20_000))
        + content[at:]
    )


def sound(random: Random) -> Case:
    if random.random() < 0.05:
        archive = random.choice(sorted(STORED_CRAWL.glob("archive/*")))
        packed = archive.read_bytes()
        return Case({"page.warc": random.choice((packed, gzip.decompress(packed)))}, {"url": None})
    if _real_pages() and random.random() < 0.4:
        page = random.choice(_real_pages())
        content, url = Path(page["file"]).read_bytes(), page["page_url"]
    else:
        content = _made_up(random).encode()
        url = random.choice(list(SITES.values())).home + "/2020/03/04/a-b-c"
    if random.random() < 0.08:
        content = _flooded(content, random)
    options = {"url": url if parts(url) and random.random() < 0.7 else None}
    if random.random() < 0.95:
        return Case({"page": content}, options)
    return Case({"page": gzipped(content)}, options, {"page": content})


def twin_of(case: Case) -> Files:
    return {}


def _check(record: dict[str, Any]) -> None:
    json.dumps(record, ensure_ascii=False, allow_nan=False).encode()
    for day in filter(None, (record["date"], record.get("claim_date"))):
        require(date.fromisoformat(day).isoformat() == day, "a date is not ISO")
    require(not record["url"] or parts(record["url"]), "a url is no web address")


def read(folder: Path, options: dict[str, Any]) -> object:
    file = next(folder.iterdir(), folder / "lost")
    claims = seqbench.extract(file, options["url"])
    for claim in claims:
        _check(claim)
    content, url = file.read_bytes(), options["url"] or _URL
    with suppress(BadReplyError):
        links = links_of(content, url)
        require(all(map(parts, [*links.pages, *links.indexes])), "a link is no web address")
        if transcript := transcript_of(page := Page(decoded(content), url)):
            _check(transcript)
        "".join(page.lines).encode()
    return claims
