"""Runs the spider on a loop and thread of its own, and shows how it is doing."""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from urllib.request import getproxies

from scrapy.crawler import AsyncCrawlerRunner, Crawler

from seqbench.core.progress import say, working
from seqbench.crawlers.net.scope import GuardedLoop
from seqbench.crawlers.net.settings import settings
from seqbench.crawlers.net.spider import STREAMED, QueueSpider


@contextmanager
def _without_scrapy_log() -> Iterator[None]:
    """The spider reports troubles itself, with keys taken out."""
    logger = logging.getLogger("scrapy")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


def _progress(spider: QueueSpider) -> str:
    counts = spider.counts
    return (
        f"{spider.source.name}: {counts['pages']:,} pages, {counts['lists']:,} other replies, "
        f"{counts['found']:,} {spider.source.finds}, {counts['failed']:,} failed"
    )


def run_spider(spider: QueueSpider, contact: str | None) -> None:
    """The thread lets a notebook, whose own loop is running, call this too."""

    class Prepared(QueueSpider):
        @classmethod
        def from_crawler(cls, crawler: Crawler, *args: object, **kwargs: object) -> QueueSpider:  # type: ignore[override]
            spider._set_crawler(crawler)
            return spider

    async def crawl() -> None:
        await AsyncCrawlerRunner(settings(spider.delay, contact)).crawl(Prepared)

    proxies = [
        url if "://" in url else f"http://{url}" for k, url in getproxies().items() if k != "no"
    ]
    named = [*proxies, spider.source.scope.named or ""]
    with (
        _without_scrapy_log(),
        ThreadPoolExecutor(1) as pool,
        working(_progress(spider)) as step,
    ):
        running = pool.submit(asyncio.run, crawl(), loop_factory=lambda: GuardedLoop(named))
        while not running.done():
            try:
                wait([running], 0.2)
            except KeyboardInterrupt as interrupt:
                say("Stopping after the requests under way. The same command resumes.")
                spider.error, spider.stopped = interrupt, True
            step.description = _progress(spider)
        running.result()
    (spider.store.folder / STREAMED).unlink(missing_ok=True)
