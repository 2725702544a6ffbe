"""Raw replies as WARC files, from which every record can be read again."""

import json
import os
import shutil
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from tempfile import SpooledTemporaryFile

from isal import igzip
from warcio.archiveiterator import ArchiveIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from seqbench.core.errors import InputError
from seqbench.core.progress import say
from seqbench.crawlers.jobs import Job, Reply

#: A field of our own, with the source and the job that a reply answered.
_JOB_FIELD = "Seqbench-Job"
#: Bodies are stored decoded, and cookies not at all.
_DROPPED_HEADERS = ("content-encoding", "transfer-encoding", "content-length", "set-cookie")
_IN_MEMORY_BYTES = 16 << 20


class Archive:
    def __init__(self, path: Path) -> None:
        self.path = path
        path.parent.mkdir(exist_ok=True)
        self._file = path.open("ab")

    def add(self, source: str, job: Job, reply: Reply) -> None:
        size = reply.stream.seek(0, os.SEEK_END)
        reply.stream.seek(0)
        headers = [pair for pair in reply.headers.items() if pair[0] not in _DROPPED_HEADERS]
        # warcio's own compression is at level 9, which would take longer than all the rest.
        with igzip.IGzipFile("", "wb", 1, self._file) as member:
            writer = WARCWriter(member, gzip=False)
            record = writer.create_warc_record(
                reply.url,
                "response",
                payload=reply.stream,
                length=size,
                warc_headers_dict={_JOB_FIELD: json.dumps({"source": source, **asdict(job)})},
                http_headers=StatusAndHeaders(
                    "200 OK", [*headers, ("content-length", str(size))], "HTTP/1.1"
                ),
            )
            writer.write_record(record)

    def sync(self) -> int:
        """Returns the length that is safely on disk."""
        self._file.flush()
        os.fsync(self._file.fileno())
        return self._file.tell()

    def close(self) -> None:
        self._file.close()


def replies(path: Path) -> Iterator[tuple[str, Job, Reply]]:
    """With its source and job, each whole reply. Another program's replies count as articles."""
    with path.open("rb") as file:
        try:
            for record in ArchiveIterator(file):
                head, url = record.http_headers, record.rec_headers.get_header("WARC-Target-URI")
                if record.rec_type != "response" or not head or head.get_statuscode() != "200":
                    continue
                job = json.loads(record.rec_headers.get_header(_JOB_FIELD) or "{}")
                source = job.pop("source", "")
                headers = {name.lower(): value for name, value in head.headers}
                with SpooledTemporaryFile(_IN_MEMORY_BYTES) as body:
                    shutil.copyfileobj(record.content_stream(), body)
                    if job and str(body.tell()) != headers.get("content-length"):
                        say(f"{path} is cut off in its reply from {url}.")
                        return
                    body.seek(0)
                    asked = Job(**job) if job else Job(url, "article", url)
                    yield source, asked, Reply(url, headers, body)
        # warcio meets a record with no address with an AttributeError.
        except (ArchiveLoadFailed, AttributeError, TypeError, ValueError) as error:
            raise InputError(f"{path} is damaged, or is no WARC file.") from error
