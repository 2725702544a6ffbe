"""Any source of bytes as a plain file on disk, which Polars can scan without holding it."""

import codecs
import json
import os
import sys
import weakref
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
lazy import gzip
lazy import lzma
lazy import tempfile

from seqbench.core.archives import GZIP_MAGIC, MAX_BYTES, XZ_MAGIC, check_expansion, unpacking
from seqbench.core.errors import InputError
from seqbench.core.paths import user_path

_BLOCK_BYTES = 1 << 20


def _blocks(read: Callable[[int], bytes]) -> Iterator[bytes]:
    return iter(partial(read, _BLOCK_BYTES), b"")


class Spool:
    """A file. Where it is a copy of ours, it lasts as long as this object."""

    def __init__(self, name: str, path: Path) -> None:
        self.name, self.path = name, path

    @classmethod
    def of_blocks(cls, name: str, blocks: Iterable[bytes], packed: int = MAX_BYTES) -> Spool:
        descriptor, path = tempfile.mkstemp(prefix="seqbench-")
        spool = cls(name, Path(path))
        weakref.finalize(spool, os.unlink, path)
        with os.fdopen(descriptor, "wb") as file:
            for block in blocks:
                file.write(block)
                check_expansion(name, packed, file.tell())
        return spool

    @classmethod
    def open(cls, source: str | os.PathLike[str]) -> Spool:
        """`-` is standard input."""
        if source == "-":
            return cls.of_blocks("standard input", _blocks(sys.stdin.buffer.read))
        path = user_path(source)
        if not path.exists():
            raise InputError(f"{path} does not exist.")
        if path.is_dir():
            raise InputError(f"{path} is a folder. Give one file.")
        if not path.is_file():
            with path.open("rb") as pipe:
                return cls.of_blocks(str(path), _blocks(pipe.read))
        check_expansion(str(path), MAX_BYTES, path.stat().st_size)
        return cls(str(path), path)

    def head(self, size: int) -> bytes:
        with self.path.open("rb") as file:
            return file.read(size)

    def holds(self, byte: bytes) -> bool:
        with self.path.open("rb") as file:
            return any(byte in block for block in _blocks(file.read))

    def decompressed(self) -> Spool:
        if not (head := self.head(8)).startswith((GZIP_MAGIC, XZ_MAGIC)):
            return self
        opened = gzip.open(self.path) if head.startswith(GZIP_MAGIC) else lzma.open(self.path)  # noqa: SIM115
        with unpacking(self.name), opened as file:
            return self.of_blocks(self.name, _blocks(file.read), self.path.stat().st_size)

    def as_utf8(self) -> Spool:
        """In UTF-8, and with line ends that Polars knows: old Macs' CR alone becomes LF."""
        spool = self._recoded()
        if b"\n" in (head := spool.head(_BLOCK_BYTES)) or b"\r" not in head:
            return spool
        with spool.path.open("rb") as file:
            return self.of_blocks(self.name, (b.replace(b"\r", b"\n") for b in _blocks(file.read)))

    def _recoded(self) -> Spool:
        encoding = json.detect_encoding(self.head(4))
        if encoding == "utf-8":
            return self
        try:
            with self.path.open("rb") as file:
                text = codecs.iterdecode(_blocks(file.read), encoding)
                return self.of_blocks(self.name, codecs.iterencode(text, "utf-8"))
        except UnicodeError as error:
            raise not_text(self.name) from error


def not_text(where: str) -> InputError:
    return InputError(
        f"{where} is neither UTF-8 nor UTF-16 text. Save the file with the encoding UTF-8 "
        '(in Excel, as "CSV UTF-8" or as .xlsx).'
    )
