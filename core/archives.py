"""The files in a folder or archive, whatever the packaging, within limits on expansion."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PureWindowsPath
lazy import lzma
lazy import tarfile
lazy import zipfile
lazy import zlib

from seqbench.core.errors import InputError
lazy from seqbench.core.writes import lack_of_room

type Members = dict[str, Callable[[], bytes]]

MAX_BYTES = 16 << 30
MAX_EXPANSION = 100
ALWAYS_ALLOWED_BYTES = 512 << 20
MAX_MEMBERS = 1_000_000
GZIP_MAGIC, XZ_MAGIC, ZIP_MAGIC = b"\x1f\x8b", b"\xfd7zXZ", b"PK\x03\x04"


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    limit = min(MAX_BYTES, max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * packed))
    if unpacked > limit:
        raise InputError(
            f"{name} holds more than {limit >> 20:,} MiB. The limit is {MAX_BYTES >> 30} GiB, and "
            f"for a packed file {MAX_EXPANSION} times its size or {ALWAYS_ALLOWED_BYTES >> 20} "
            "MiB, whichever is more. If the file is right, unpack it first."
        )


@contextmanager
def unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except (
        EOFError,
        OSError,
        RuntimeError,
        UnicodeError,
        lzma.LZMAError,
        tarfile.TarError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        if lack_of_room(error):
            raise
        raise InputError(f"{name} cannot be unpacked ({error}). Pack or fetch it again.") from error


def is_clutter(name: str) -> bool:
    return any(part == "__MACOSX" or part.startswith(".") for part in Path(name).parts)


def _check_count(name: str, count: int) -> None:
    if count > MAX_MEMBERS:
        raise InputError(f"{name} holds more than {MAX_MEMBERS:,} files, which is the limit.")


def zip_members(path: Path, name: str) -> Members:
    with unpacking(name):
        archive = zipfile.ZipFile(path)
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    _check_count(name, len(entries))
    check_expansion(name, path.stat().st_size, sum(entry.file_size for entry in entries))

    def read(entry: zipfile.ZipInfo) -> bytes:
        with unpacking(name):
            return archive.read(entry)

    named = {PureWindowsPath(entry.filename).as_posix(): partial(read, entry) for entry in entries}
    if len(named) < len(entries):
        raise InputError(f"{name} holds two files of one name. Pack it again.")
    return {member: reader for member, reader in named.items() if not is_clutter(member)}


def _tar_members(path: Path) -> Members:
    found: Members = {}
    packed, unpacked = path.stat().st_size, 0
    with unpacking(str(path)), tarfile.open(path) as archive:
        for count, entry in enumerate(archive, 1):
            unpacked += entry.size
            _check_count(str(path), count)
            check_expansion(str(path), packed, unpacked)
            if entry.isfile() and not is_clutter(entry.name):
                # A compressed tar cannot seek, so its members are read in this one pass.
                content = archive.extractfile(entry) or io.BytesIO()
                found[Path(entry.name).as_posix()] = partial(bytes, content.read())
    return found


def is_collection(path: Path) -> bool:
    """Whether `path` is a folder or an archive of files. A workbook is neither."""
    if not path.is_file():
        return path.is_dir()
    with unpacking(str(path)):
        return path.suffix.lower() == ".zip" or (_is_tar_name(path) and tarfile.is_tarfile(path))


def _is_tar_name(path: Path) -> bool:
    return bool({".tar", ".tgz"} & {suffix.lower() for suffix in path.suffixes})


def members(path: Path) -> Members:
    """Relative paths to readers, passing over hidden files and `__MACOSX`. Nothing is extracted."""
    if not is_collection(path):
        return {path.name: path.read_bytes}
    if path.is_dir():
        files = {file.relative_to(path).as_posix(): file for file in sorted(path.rglob("*"))}
        return {
            name: file.read_bytes
            for name, file in files.items()
            if file.is_file() and not is_clutter(name)
        }
    return _tar_members(path) if _is_tar_name(path) else zip_members(path, str(path))
