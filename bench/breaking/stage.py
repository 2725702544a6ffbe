"""The folder and the loopback servers that commands work on, and what they hold at any moment."""

import copy
import hashlib
import os
import re
import shutil
import threading
import warnings
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from tests.hub.server import TOKEN, Hub

#: For each file, or each folder that must change as one, the hashes of what it holds.
type State = dict[str, dict[str, str]]

_CLOCKS = re.compile(rb'"(submitted|training_seconds)": [^,\n]*')
_WHOLES = re.compile(r"(.*/results/[^/]+/[^/]+/[^/]+|saved|out)/.*")


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        site, path = self.server, "" if "pagenum=2" in self.path else urlsplit(self.path).path
        reply = site.files.get(path, (404, {}))
        reply = reply() if callable(reply) else reply
        status, headers, body = (200, {}, reply) if isinstance(reply, bytes) else (*reply, b"")
        self.send_response(status)
        if site.states_length:
            self.send_header("Content-Length", len(body))
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if site.cut is None else body[: int(site.cut * len(body))])


class Site(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        #: By path: the bytes, or a status and headers, or a function that gives either.
        self.files = {}
        #: The share of each reply that is sent before the line drops.
        self.cut, self.states_length = None, True
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def handle_error(self, *_):
        pass


class Stage:
    """Made before anything imports the Hub's client, which reads its address at import."""

    def __init__(self, scratch: Path, disk: Path | None) -> None:
        self.scratch, self.disk = scratch, disk
        self.folder = (disk or scratch) / "work"
        self.hub, self.site = Hub(), Site()
        # The servers' threads are idle at each fork.
        warnings.filterwarnings("ignore", ".*fork", DeprecationWarning)
        for name in [*os.environ]:
            if name.startswith(("SEQBENCH_", "HF_")) or name.lower().endswith("_proxy"):
                del os.environ[name]
        os.environ.update(
            SEQBENCH_HOME=str(self.folder / "home"),
            HF_HOME=str(scratch / "hf"),
            HF_ENDPOINT=self.hub.url,
            HF_TOKEN=TOKEN,
            HF_HUB_DISABLE_XET="1",
            HF_HUB_DISABLE_TELEMETRY="1",
            OMP_NUM_THREADS="1",
        )

    def clear(self) -> None:
        os.chdir(self.scratch)
        for folder in (self.folder, self.scratch / "kept"):
            shutil.rmtree(folder, ignore_errors=True)
        (self.folder / "tmp").mkdir(parents=True)
        self.hub.repos.clear()
        os.chdir(self.folder)

    def keep(self) -> None:
        shutil.copytree(self.folder, self.scratch / "kept")
        self._repos = copy.deepcopy(self.hub.repos)

    def restore(self, *, cache: bool = True) -> None:
        """Puts back what was kept: all of it, or all but the cache."""
        for path in self.folder.iterdir():
            if cache or path.name != "home":
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        left_out = shutil.ignore_patterns(*["home"] * (not cache))
        shutil.copytree(self.scratch / "kept", self.folder, ignore=left_out, dirs_exist_ok=True)
        self.hub.repos = copy.deepcopy(self._repos)
        self.hub.uploads.clear()

    def files(self, below: str = ".") -> list[str]:
        found = (path for path in sorted((self.folder / below).rglob("*")) if path.is_file())
        return [path.relative_to(self.folder).as_posix() for path in found]

    def state(self, unwatched: str) -> State:
        """What a user sees, which leaves out the cache and hidden files."""
        state: State = defaultdict(dict)
        for name in self.files():
            if not re.fullmatch(rf"(home|tmp)/.*|(.*/)?\..*|{unwatched}", name):
                content = _CLOCKS.sub(b"", (self.folder / name).read_bytes())
                whole = _WHOLES.fullmatch(name)
                state[whole[1] if whole else name][name] = hashlib.sha1(content).hexdigest()
        for (_, name), repo in self.hub.repos.items():
            for ref in [*repo.refs]:
                for path, blob in repo.at(ref)[1].items():
                    if path != ".gitattributes":
                        state[f"the Hub's {name}@{ref}"][path] = blob.oid
        return dict(state)

    def litter(self) -> list[str]:
        """Drafts that hold something."""
        drafts = re.compile(r"(?!tmp/).*(\.partial|\.former|/tmp[^/]*$)")
        return [n for n in self.files() if drafts.match(n) and (self.folder / n).stat().st_size]
