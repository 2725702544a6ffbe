"""From a page to its claims: markup first, then the site's selectors, then its prose."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from seqbench.crawlers import urls
from seqbench.crawlers.pages.entities import entities
from seqbench.crawlers.pages.finding import Finding
from seqbench.crawlers.pages.layouts import from_layouts
from seqbench.crawlers.pages.linked_data import walk
from seqbench.crawlers.pages.markup import from_markup, is_review, of_review
from seqbench.crawlers.pages.page import Page
from seqbench.crawlers.pages.prose import from_headline, from_labels, from_sentences
from seqbench.crawlers.pages.text import digest, words
from seqbench.crawlers.pages.wording import without_verdict
from seqbench.crawlers.sites.catalogue import OTHER, site_of

type Claim = dict[str, Any]

#: A longer text is an article that a rule took by mistake.
MAX_CLAIM_CHARACTERS = 3000


def _findings(page: Page) -> list[Finding]:
    found: list[Finding] = []
    for rule in (from_markup, from_layouts, from_labels, from_sentences, from_headline):
        more = rule(page)
        if len(found) == 1 and len(more) == 1:
            found = [found[0].filled_from(more[0])]
        elif rule is from_headline and not found:
            # Without a rating, a headline is only a headline.
            found = [finding for finding in more if finding.verdict]
        elif not found or (more and not found[0].claim):
            found = more
        if len(found) > 1 or (found and found[0].is_whole):
            break
    return found


def _claim(finding: Finding, page: Page | None) -> Claim:
    url = finding.url or (page.url if page else "")
    known = site_of(url)
    if page and url != page.url and page.url:
        page = None  # a listing's own title and date are not this review's
    scale = (known or (page.site if page else OTHER)).scale
    claim = finding.claim if len(finding.claim or "") <= MAX_CLAIM_CHARACTERS else None
    claim = claim and without_verdict(claim, scale)
    verdict = finding.verdict and finding.verdict.replace("_", " ")
    if page:
        finding = replace(
            finding,
            date=finding.date or page.date,
            title=page.title or finding.title,
            checker=page.author or finding.checker,
            reason=page.shown_reason or finding.reason or page.description,
        )
    site = known.code if known else urls.host(url)
    return {
        "claim": claim,
        "verdict": verdict,
        "claimant": finding.claimant,
        "date": finding.date,
        "url": url or None,
        "id": f"{site}-{digest(urls.page_key(url), words(claim or ''))}",
        "site": site,
        "label": scale.label(verdict),
        "claim_date": finding.claim_date,
        "title": finding.title,
        "checker": finding.checker,
        "category": page.category if page else None,
        "tags": page.tags if page else [],
        "entities": entities(claim or "", lambda: page.opening if page else finding.reason or ""),
        "reason": finding.reason,
    }


def as_claims(findings: Iterable[Finding], page: Page | None = None) -> list[Claim]:
    """Of a claim that is stated twice, the first statement with a verdict."""
    distinct: dict[str, Claim] = {}
    for claim in (_claim(finding, page) for finding in findings):
        if (claim["claim"] or claim["verdict"]) and not distinct.get(claim["id"], {}).get(
            "verdict"
        ):
            distinct[claim["id"]] = claim
    return list(distinct.values())


def claims_of(page: Page) -> list[Claim]:
    return as_claims(_findings(page), page)


def claims_in_feed(entries: Iterable[object]) -> Iterator[Claim]:
    for entry in entries:
        reviews = (of_review(item) for item in walk(entry) if is_review(item))
        yield from as_claims(review for review in reviews if review.url)
