"""The one Scrapy spider. It works through a source's jobs, a few at a time."""

import io
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from typing import Any

from scrapy import Request, Spider
from scrapy.exceptions import DownloadCancelledError
from scrapy.http import Response
from twisted.python.failure import Failure

from seqbench.core.errors import SeqbenchError
from seqbench.core.render import one_line
from seqbench.crawlers.jobs import DOCUMENTS, BadReplyError, Job, Reply
from seqbench.crawlers.net.middlewares import RefusedError, headers_of
from seqbench.crawlers.net.settings import AT_ONCE, RETRIED_STATUSES, RETRIES
from seqbench.crawlers.readers import records_of
from seqbench.crawlers.sources.source import Source
from seqbench.crawlers.store import Store

MAX_FAILURES_IN_A_ROW = 20
#: Where a reply too large for memory waits to be read.
STREAMED = ".download.partial"


def _may_be_cut_off(response: Response) -> bool:
    """A reply with no stated length ends with its connection, wherever that breaks."""
    is_framed = "Content-Length" in response.headers or "Transfer-Encoding" in response.headers
    if is_framed or "body_file" in response.meta:
        return False
    is_page = response.meta["job"].kind == "article" or b"<html" in response.body[:2000]
    return is_page and response.status == 200 and b"</html" not in response.body.lower()


class QueueSpider(Spider):
    name = "seqbench"

    def __init__(self, source: Source, store: Store, delay: float, limit: int | None) -> None:
        super().__init__()
        self.source, self.store, self.delay = source, store, delay
        self.counts: Counter[str] = Counter()
        #: For each cause of trouble, how often it came, and where first.
        self.troubles: dict[str, tuple[int, str]] = {}
        self.stopped = False
        self.error: BaseException | None = None
        self._allowance = limit or float("inf")
        self._in_flight = self._failures_in_a_row = 0

    async def start(self) -> AsyncIterator[Any]:
        for request in self._more():
            yield request

    def _more(self) -> list[Request]:
        requests = []
        while not self.stopped and self._in_flight < AT_ONCE and self._allowance > 0:
            if not (job := self.store.take(self.source.name)):
                break
            try:
                requests.append(self._request(job))
            except ValueError:
                self._trouble(job, "gone", "not a plain web address")
                continue
            self._in_flight += 1
            self._allowance -= job.kind in self.source.limited_kinds
        return requests

    def _request(self, job: Job) -> Request:
        meta: dict[str, Any] = {"job": job, **self.source.limits(job)}
        if job.kind in self.source.streamed_kinds:
            meta["body_file"] = self.store.folder / STREAMED
        return Request(
            self.source.scope_of(job).address(job.url),
            self._answered,
            method="POST" if job.context.get("form") else "GET",
            body=job.context.get("form"),
            headers=self.source.headers(job),
            meta=meta,
            errback=self._failed,
            dont_filter=True,
        )

    def _trouble(self, job: Job, state: str, cause: str) -> None:
        self.store.mark(self.source.name, job, state)
        self.counts[state] += 1
        cause = one_line(self.source.without_key(cause))[:200]
        count, first = self.troubles.get(cause, (0, job.url))
        self.troubles[cause] = count + 1, first
        # The pages of search results lie on many sites, and many are down.
        self._failures_in_a_row += state == "failed" and job.kind != "text"
        self.stopped |= self._failures_in_a_row >= MAX_FAILURES_IN_A_ROW

    def _keep(self, job: Job, reply: Reply, may_be_cut_off: bool) -> None:
        name = self.source.name
        with self.store.atomically():
            useful = self.store.add_records(name, job, records_of(job, reply))
            if may_be_cut_off and job.kind == "article" and not useful:
                raise BadReplyError("a page that breaks off")
            self.store.add_jobs(name, self.source.follow(job, reply, useful))
            self.store.mark(name, job, "done")
            self.store.keep(name, job, reply)
        self.counts["pages" if job.kind in DOCUMENTS else "lists"] += 1
        self.counts["found"] += useful
        self._failures_in_a_row = 0

    def _read(self, job: Job, response: Response) -> None:
        status, streamed = response.status, response.meta.get("body_file")
        hide = self.source.without_key
        body = b"" if streamed else hide(response.body)
        if status == 200:
            url = hide(self.source.scope_of(job).real(response.url, job.url))
            headers = {name: hide(text) for name, text in headers_of(response).items()}
            with streamed.open("rb") if streamed else io.BytesIO(body) as stream:
                self._keep(job, Reply(url, headers, stream), _may_be_cut_off(response))
        elif self.source.is_end(job, status, body):
            self.store.mark(self.source.name, job, "done")
            self.counts["ends"] += 1
        elif 300 <= status < 400:
            self._trouble(job, "refused", "a redirect to no web address")
        else:
            # A block by status 401 or 403 may be lifted, and a list is asked anew in any case.
            may_pass = status in (401, 403, *RETRIED_STATUSES) or status >= 500
            self._trouble(job, "failed" if may_pass else "gone", f"status {status}")

    def _answered(self, response: Response) -> Iterator[Request]:
        job, cuts = response.meta["job"], response.meta.get("cuts", 0)
        if cuts < RETRIES and _may_be_cut_off(response):
            assert response.request
            yield response.request.replace(meta=response.meta | {"cuts": cuts + 1})
            return
        self._in_flight -= 1
        try:
            try:
                self._read(job, response)
            except BadReplyError as error:
                self._trouble(job, "failed", str(error))
            except SeqbenchError, OSError:
                raise
            except (ValueError, LookupError, TypeError, RecursionError) as error:
                self._trouble(job, "failed", f"cannot be read ({error!r})")
            self.store.commit(if_due=True)
            yield from self._more()
        except Exception as error:  # Scrapy would log it and carry on
            self.error, self.stopped = self.error or error, True

    def _failed(self, failure: Failure) -> Iterator[Request]:
        self._in_flight -= 1
        job, error = failure.request.meta["job"], failure.value  # type: ignore[attr-defined]
        if self.stopped:
            return
        if isinstance(error, RefusedError):
            self._trouble(job, "refused", str(error))
        elif isinstance(error, DownloadCancelledError) or "DOWNLOAD_MAXSIZE" in str(error):
            self._trouble(job, "gone", "larger than the limit")
        else:
            self._trouble(job, "failed", str(error) or type(error).__name__)
        yield from self._more()
