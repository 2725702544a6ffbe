"""Builds with no mirror, from the upstream layouts on a loopback server."""

import gzip
import hashlib
import lzma
import tarfile
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

import pytest

import seqbench
from seqbench.loaders import demo
from seqbench.loaders.catalogue import DATASETS
from seqbench.loaders.loader import Download
from seqbench.loaders.store import build, cached


@pytest.fixture
def server(tmp_path, empty_home, monkeypatch):
    monkeypatch.delenv("SEQBENCH_MIRROR", raising=False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    (tmp_path / "served").mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as http:
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{http.server_port}/"
        http.shutdown()


def _below(url, member):
    """A member's path under the folder that the URL names, or else its bare name."""
    _, found, rest = member.partition(f"/{Path(url).name}/")
    return rest if found else Path(member).name


def upstream_files(folder, most_snippets=None):
    """Each file's URL and content as its repository has it, going by the mirror's manifest."""
    for row in (folder / "MANIFEST.tsv").read_text().splitlines()[1:]:
        name, _, _, url = row.split("\t")
        if name.endswith(".xz") and ".tar." not in name and not url.endswith(".xz"):
            yield url, lzma.decompress((folder / name).read_bytes())
        elif ".tar." in name and not url.endswith(name):
            with tarfile.open(folder / name) as archive:
                most = most_snippets if name.startswith("snippets") else None
                for member in islice(filter(tarfile.TarInfo.isfile, archive), most):
                    yield (
                        f"{url.rstrip('/')}/{_below(url, member.name)}",
                        archive.extractfile(member).read(),
                    )
        else:
            yield url, (folder / name).read_bytes()


# These are made from another dataset's downloads, and their tasks' tests verify their rows.
DERIVED = ("multifc-unleaked", "liar-plus", "reuters-tags", "reuters-triplets", "reuters-labels")
APART = (*DERIVED, "imdb")  # which has a test of its own


@pytest.mark.parametrize(
    "name", [name for name in DATASETS.own if DATASETS[name].fingerprints and name not in APART]
)
def test_upstream_layouts(name, mirror, server):
    loader = DATASETS[name]
    # MultiFC's 30,000 files of snippets would take a minute.
    files = dict(upstream_files(mirror / (loader.raw_name or name), most_snippets=300))
    local = []
    for download in loader.downloads:
        name_in_url = download.url.rpartition("/")[2]
        served = Path("served", unquote(name_in_url))
        if download.sha256:
            served.write_bytes(files[download.url])
        else:
            root = download.url.replace("github", "raw.githubusercontent").replace("/archive", "")[
                :-4
            ]
            with zipfile.ZipFile(served, "w") as archive:
                for url in (url for url in files if url.startswith(root)):
                    archive.writestr(
                        f"repository-{served.stem}{url.removeprefix(root)}", files[url]
                    )
                if name == "multifc":  # its repository also holds the test rows cut into parts
                    archive.writestr("repository/test/test-1000.tsv", "another file")
        local.append(replace(download, url=server + name_in_url))
    if name != "multifc":
        assert build(replace(loader, downloads=tuple(local))).fingerprints == loader.fingerprints
        return
    built = build(replace(loader, downloads=tuple(local), fingerprints={}))
    rows = built.scan("test").collect()
    assert len(rows) == 3491
    with_snippets = {Path(url).name for url in files if "/snippets/" in url and files[url].strip()}
    found = set(rows.filter(rows["snippets"].list.len() > 0)["id"])
    assert found == with_snippets & set(rows["id"]) != set()


def test_the_pinned_hashes_of_liar_plus(mirror):
    files = dict(upstream_files(mirror / "liar-plus"))
    for download in DATASETS["liar-plus"].downloads:
        assert hashlib.sha256(files[download.url]).hexdigest() == download.sha256


def served_sessions(server, sha256=None):
    return replace(
        demo.SESSIONS, bundled=None, downloads=(Download(server + "log_mini.csv", sha256),)
    )


def test_wrong_bytes_are_refused(server, write):
    write("served/log_mini.csv", "changed upstream")
    with pytest.raises(seqbench.InputError, match=r"(?s)expected 0{64} but got \w{64}.*--from"):
        build(served_sessions(server, "0" * 64))


def test_wrong_rows_are_refused_and_fetched_again(server, write):
    plays = gzip.decompress((demo.SESSIONS.bundled / "user_mini_data.tar.gz").read_bytes())
    write("served/log_mini.csv", plays.replace(b"radio", b"charts"))
    with pytest.raises(seqbench.InputError, match=r"(?s)other rows.*expected.*found"):
        build(served_sessions(server))
    assert cached(demo.SESSIONS) is None
    write("served/log_mini.csv", plays)
    assert build(served_sessions(server)).version == "1.0.0"


def test_a_dead_link_or_a_login_says_what_to_do(server):
    for loader in (served_sessions(server), replace(demo.SESSIONS, bundled=None, downloads=())):
        with pytest.raises(
            seqbench.InputError, match=r"aicrowd.com.*data build demo-sessions --from"
        ):
            build(loader)
