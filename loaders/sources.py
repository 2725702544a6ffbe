"""Where raw files come from: `--from`, else the mirror, else the pinned URLs."""

import os
from pathlib import Path

lazy import pooch

from seqbench.core.errors import InputError
from seqbench.core.home import cache_folder
from seqbench.core.paths import user_path
from seqbench.core.progress import say
from seqbench.core.writes import locked
from seqbench.loaders.loader import Download, Loader

_TIMEOUT_SECONDS = 60


def _by_hand(loader: Loader) -> str:
    return (
        f"Get the files from {loader.homepage} and pass their folder or archive: "
        f"seqbench data build {loader.name} --from PATH"
    )


def download_folder(loader: Loader) -> Path:
    return cache_folder("downloads", loader.raw_name or loader.name)


def _kept_as(loader: Loader, download: Download) -> Path:
    return download_folder(loader) / download.url.rpartition("/")[2]


def unverified_downloads(loader: Loader) -> list[Path]:
    """The archives in the cache that have no hash of their own."""
    paths = (_kept_as(loader, download) for download in loader.downloads if not download.sha256)
    return [path for path in paths if path.exists()]


def _fetch(loader: Loader, download: Download) -> Path:
    say(f"Fetching {download.url}")
    pooch.get_logger().disabled = True
    try:
        return Path(
            pooch.retrieve(
                download.url,
                known_hash=download.sha256,
                fname=_kept_as(loader, download).name,
                path=download_folder(loader),
                downloader=pooch.HTTPDownloader(progressbar=os.isatty(2), timeout=_TIMEOUT_SECONDS),
            )
        )
    except (OSError, ValueError) as error:  # pooch gives both hashes in a ValueError
        raise InputError(f"Cannot fetch {download.url}: {error}\n{_by_hand(loader)}") from error


def raw_paths(loader: Loader, source: Path | None) -> list[Path]:
    if source := source or loader.bundled:
        if not source.exists():
            raise InputError(f"{source} does not exist.")
        return [source.absolute()]
    if mirror := os.environ.get("SEQBENCH_MIRROR"):
        folder = user_path(mirror) / (loader.raw_name or loader.name)
        if folder.is_dir():
            return [folder]
        say(f"SEQBENCH_MIRROR has no folder {folder}.")
    if not loader.downloads:
        raise InputError(f"{loader.name} is not fetched by seqbench. {_by_hand(loader)}")
    with locked(download_folder(loader)):
        for left in download_folder(loader).glob("tmp????????"):  # by pooch, when it was killed
            left.unlink()
        return [_fetch(loader, download) for download in loader.downloads]
