"""`crawl`: a site or service into a crawl folder."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

from seqbench.core import crawls
from seqbench.core.errors import CheckFailedError, InputError, counted, listed, quoted
from seqbench.core.extras import require_extra
from seqbench.core.paths import user_path
from seqbench.core.progress import say, working
from seqbench.crawlers import urls
from seqbench.crawlers.choice import WAYS, Options, choose
from seqbench.crawlers.pages.dates import iso_day
lazy from seqbench.crawlers.export import export, write_manifest
lazy from seqbench.crawlers.net.running import run_spider
lazy from seqbench.crawlers.net.spider import QueueSpider
lazy from seqbench.crawlers.store import STATE, Store, opened_store

#: A site that gave claims before may well publish a few unrated articles in a row.
_PAGES_THAT_SHOW_A_CHANGE = 10
_TROUBLES_SHOWN = 5


@dataclass(frozen=True)
class Crawl:
    folder: Path
    #: What the folder now holds, from all its crawls.
    claims: int
    transcripts: int
    evidence: int
    #: This crawl's articles and result pages, and its listings and API replies.
    pages: int = 0
    lists: int = 0
    #: Requests that the next crawl tries again, that found nothing, and that we did not make.
    failed: int = 0
    gone: int = 0
    refused: int = 0
    #: Requests left for the next crawl by a limit or a stop.
    waiting: int = 0
    #: For each cause of a request's failure, how often it came, and the first address.
    troubles: dict[str, tuple[int, str]] = field(default_factory=dict)

    def __str__(self) -> str:
        left = [
            f"{n:,} {s}" for s in ("failed", "gone", "refused", "waiting") if (n := vars(self)[s])
        ]
        lines = [
            f"Fetched {counted(self.pages, 'page')} and {counted(self.lists, 'list')}"
            + "".join(f", {part}" for part in left)
            + "."
        ]
        commonest = sorted(self.troubles.items(), key=lambda trouble: -trouble[1][0])
        for cause, (count, url) in commonest[:_TROUBLES_SHOWN]:
            lines.append(f"  {count:,} x {cause}, such as {quoted(url, 120)}")
        lines.append(
            f"{self.folder} holds {counted(self.claims, 'claim')}, "
            f"{counted(self.transcripts, 'transcript')} and "
            f"{counted(self.evidence, 'search result')}."
        )
        if self.failed or self.waiting:
            lines.append("Run the same command to go on.")
        return "\n".join(lines)


def _prepare(folder: Path, may_be_new: bool) -> None:
    if crawls.is_crawl(folder):
        crawls.read_manifest(folder)
        return
    if not may_be_new and not any(folder.glob("archive/*.warc.gz")):
        raise InputError(f"{folder} holds no crawl.")
    ours = (crawls.CLAIMS, crawls.EVIDENCE, crawls.TRANSCRIPT_LIST, STATE)
    if folder.is_file() or any((folder / name).exists() for name in ours):
        raise InputError(
            f"{folder} is no crawl folder, and a crawl would overwrite it. Name another."
        )
    # First, so that whatever a kill leaves behind is known for a crawl.
    write_manifest(folder, None)


def _check_yield(spider: QueueSpider, result: Crawl) -> None:
    source, store, counts = spider.source, spider.store, spider.counts
    has_any, is_site = store.has_useful_records(source.name), "article" in source.limited_kinds
    if spider.stopped or (result.troubles and not result.pages + result.lists + counts["ends"]):
        if spider.stopped or result.failed or not has_any:
            raise CheckFailedError(f"{source.name} could not be crawled.\n{result}")
    elif counts["found"] or not is_site or (has_any and result.pages < _PAGES_THAT_SHOW_A_CHANGE):
        return
    elif result.troubles and not store.has_documents(source.name):
        raise CheckFailedError(f"None of the articles of {source.name} could be fetched.\n{result}")
    else:
        raise CheckFailedError(
            f"{source.name} gave no {source.finds}. Its layout may have changed.\n{result}"
        )


def _keep_to_one_day(store: Store, name: str, as_of: str | None) -> None:
    """Pages of two days under one site's name would be neither day's site."""
    site = name.removesuffix(" (Wayback Machine)")
    before, now = store.noted(f"as of {site}"), as_of or "today"
    if before not in (None, now):
        raise InputError(f"{store.folder} holds {site} as of {before}. Name another folder.")
    store.note(f"as of {site}", now)


def _web_address(text: str, option: str) -> str:
    if not (split := urls.parts(text)) or split.username is not None:
        raise InputError(f"{option} must start with http:// or https://, and hold no password.")
    return text


@working("Crawling")
def crawl(
    site: str | None,
    out: str | os.PathLike[str],
    *,
    offline: bool = False,
    limit: int | None = None,
    delay: float = 1.0,
    contact: str | None = None,
    base_url: str | None = None,
    via: str | Sequence[str] = (),
    as_of: str | date | None = None,
    query: str | None = None,
    publisher: str | None = None,
    language: str | None = None,
    claims: Any = None,
    page_text: bool = False,
) -> Crawl:
    """Adds what is new on a site, by its code or address, to the crawl folder `out`.

    With `offline`, nothing is fetched, and the folder's archive is extracted again. The other
    options are those of `seqbench crawl`.
    """
    require_extra("scrapy", "Crawling")
    folder = user_path(out)
    if offline:
        _prepare(folder, may_be_new=False)
        with opened_store(folder) as store:
            store.extract_again()
            store.commit()
            return Crawl(folder, **export(store))  # type: ignore[arg-type]
    via = (via,) if isinstance(via, str) else tuple(via)
    contact = contact or os.environ.get("SEQBENCH_CONTACT")
    day = iso_day(str(as_of)) if as_of else None
    for is_wrong, complaint in (
        (not site, "Name a site. `seqbench crawl --list` shows them."),
        (as_of and not day, f"--as-of {quoted(as_of)} is no clear date. Write it as 2019-01-31."),
        (not (math.isfinite(delay) and 0 <= delay <= 100), "--delay must be 0 to 100 seconds."),
        (limit is not None and limit < 1, "--limit must be 1 or more."),
        (set(via) - set(WAYS), f"--via must be one of {listed(WAYS)}."),
        (contact and not (contact.isascii() and contact.isprintable()), "--contact must be ASCII."),
    ):
        if is_wrong:
            raise InputError(complaint)
    assert site
    base_url = base_url and _web_address(base_url, "--base-url")
    options = Options(base_url, via, day, query, publisher, language, claims, page_text)
    source = choose(_web_address(site, "An address") if "://" in site else site, options)
    _prepare(folder, may_be_new=True)
    with opened_store(folder) as store:
        source.store = store
        if not (folder / crawls.EVIDENCE).exists():
            export(store)
        _keep_to_one_day(store, source.name, day)
        store.requeue(source.name)
        store.add_jobs(source.name, source.seeds())
        write_manifest(folder, None)
        store.start_archive()
        say(f"Crawling {source.name} into {folder}")
        spider = QueueSpider(source, store, delay, limit)
        run_spider(spider, contact)
        # After a fault, the archive may end in half a reply. The next crawl cuts that off.
        if not isinstance(spider.error, OSError):
            store.commit()
            totals = export(store)
        if spider.error:
            raise spider.error
        counts = {
            name: spider.counts[name] for name in ("pages", "lists", "failed", "gone", "refused")
        }
        waiting = store.count_jobs(source.name, "waiting", "taken")
        result = Crawl(folder, **totals, **counts, waiting=waiting, troubles=spider.troubles)
        _check_yield(spider, result)
        return result
