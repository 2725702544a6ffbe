"""One commit's files in the cache. A file gets there only after its hash is checked."""

import hashlib
import io
import json
import shutil
from collections.abc import Buffer, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from threading import Event
from urllib.parse import quote, urlsplit

from huggingface_hub import constants
lazy from huggingface_hub import hf_hub_url
lazy from huggingface_hub.file_download import http_get
lazy from huggingface_hub.utils import build_hf_headers, silent_tqdm

from seqbench.core.errors import InputError
from seqbench.core.home import cache_folder
from seqbench.core.progress import say, track
from seqbench.core.seals import read_sealed, write_sealed
from seqbench.core.writes import locked
from seqbench.loaders.dataset import inside
from seqbench.loaders.hub.address import Address
from seqbench.loaders.hub.client import (
    Listing,
    UnreachableError,
    digest_like,
    listing_of,
    matches,
    talking_about,
)

_THREADS = 8


class _Part(io.BufferedWriter):
    """A download that stops when another fails, or at Ctrl-C, which only the main thread hears."""

    def __init__(self, path: Path, stop: Event) -> None:
        super().__init__(io.FileIO(path, "a"))
        self._stop = stop

    def write(self, chunk: Buffer) -> int:
        written = super().write(chunk)
        if self._stop.is_set():
            raise KeyboardInterrupt
        return written


def _repo_folder(address: Address) -> Path:
    host = quote(urlsplit(constants.ENDPOINT).netloc, safe="")
    return cache_folder("hub", host, f"{address.type}s", address.repo.replace("/", "--"))


def _listing_file(address: Address, revision: str) -> Path:
    # By hash, because some file systems would take the tags v1 and V1 for one.
    name = hashlib.sha256(revision.encode()).hexdigest()[:32]
    return _repo_folder(address) / "revisions" / f"{name}.json"


def _remembered(address: Address) -> Listing | None:
    file = _listing_file(address, address.revision)
    with suppress(OSError, ValueError, TypeError):
        return Listing(
            **(read_sealed(file) or json.loads(file.read_bytes()))
        )  # older ones are bare
    return None


@dataclass(frozen=True)
class Snapshot:
    address: Address
    listing: Listing

    @classmethod
    def of(cls, address: Address, *, refresh: bool = True) -> Snapshot:
        """Offline, or without `refresh`, a revision means what it did when it was last pulled."""
        known = _remembered(address)
        if known and (not refresh or known.commit == address.revision):
            return cls(address, known)
        try:
            return cls(address, listing_of(address))
        except UnreachableError as error:
            if known is None:
                raise UnreachableError(f"{error} That revision is not in the cache.") from error
            say(f"{error} Using it as it was last pulled, at commit {known.commit[:8]}.")
            return cls(address, known)

    @property
    def folder(self) -> Path:
        return _repo_folder(self.address) / self.listing.commit

    def remember(self) -> None:
        """After a pull has ended well, so that a failed one leaves the last good one in use."""
        if _remembered(self.address) != self.listing:
            with locked(_repo_folder(self.address)):
                for revision in {self.address.revision, self.listing.commit}:
                    write_sealed(_listing_file(self.address, revision), asdict(self.listing))

    def _download(self, name: str, expected: str, part: Path, stop: Event) -> None:
        """Goes on from where `part` ends. The Hub's own client would start the file again."""
        address = self.address
        url = hf_hub_url(address.repo, name, repo_type=address.type, revision=self.listing.commit)
        # Ranges must count the file's own bytes.
        headers = build_hf_headers(library_name="seqbench") | {"Accept-Encoding": "identity"}
        held = part.stat().st_size if part.exists() else 0
        if held and matches(expected, part):
            return
        try:
            with talking_about(address), _Part(part, stop) as file:
                http_get(url, file, resume_size=held, headers=headers, tqdm_class=silent_tqdm)
            found = digest_like(expected, part)
        except InputError as error:
            if isinstance(error, UnreachableError) or not held:
                raise
            found = ""  # such as a range past the file's end
        if found == expected:
            return
        part.unlink()
        if not held:
            raise InputError(
                f"The Hub sent wrong bytes for {name} of {address}, and they were thrown away.\n"
                f"  expected: {expected}\n  found:    {found}"
            )
        self._download(name, expected, part, stop)

    def _obtain(self, hashes: Mapping[str, str], stop: Event, name: str) -> Path:
        target, expected = inside(self.folder, name), hashes[name]
        if matches(expected, target):
            return target
        key = hashlib.sha256(f"{name} {expected}".encode()).hexdigest()
        part = self.folder.parent / "incomplete" / key
        for folder in (part.parent, target.parent):
            folder.mkdir(parents=True, exist_ok=True)
        others = (commit / name for commit in self.folder.parent.iterdir() if commit != self.folder)
        if twin := next(filter(partial(matches, expected), others), None):
            shutil.copyfile(twin, part)
        else:
            self._download(name, expected, part, stop)
        return part.replace(target)

    def fetch(self, names: Iterable[str], sha256: Mapping[str, str] | None = None) -> list[Path]:
        """The files, each held to its hash in `sha256`, or else to the Hub's."""
        names, hashes = list(names), self.listing.hashes | dict(sha256 or {})
        if lacking := [name for name in names if name not in self.listing.hashes]:
            raise InputError(f"{self.address} has no file {lacking[0]!r}.")
        with locked(self.folder.parent), ThreadPoolExecutor(_THREADS) as pool:
            done = pool.map(partial(self._obtain, hashes, stop := Event()), names)
            try:
                return list(track(done, f"Pulling {self.address}", len(names)))
            finally:
                stop.set()
