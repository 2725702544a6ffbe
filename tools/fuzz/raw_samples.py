"""A small sample of each dataset's raw files, cut from the mirror or else made up."""

import io
import json
import re
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
lazy import rdata

from bench import mssd_logs
from seqbench.loaders import demo
from seqbench.loaders.catalogue import DATASETS
from seqbench.loaders.raw import RawFiles
from tools.fuzz.case import Files, read_files
from tools.fuzz.mirror import STORED_CRAWL, mirrored

CRAWL = "crawl"


def _head(content: bytes, count: int = 30) -> bytes:
    """Goes on to the end of a quoted cell that holds line breaks."""
    lines = content.split(b"\n", count + 20)[:-1] or [content]
    heads = (b"\n".join([*lines[:end], b""]) for end in range(count, count + 20))
    return next((head for head in heads if head.count(b'"') % 2 == 0), b"\n".join(lines[:count]))


def _lines_like(pattern: str, most: int) -> Callable[[bytes], bytes]:
    def cut(content: bytes) -> bytes:
        header, *lines = content.splitlines(keepends=True)
        return b"".join([header, *[*filter(re.compile(pattern.encode()).search, lines)][:most]])

    return cut


def _spread(count: int) -> Callable[[bytes], bytes]:
    def cut(content: bytes) -> bytes:
        lines = [line for line in content.splitlines(keepends=True) if line.count(b'"') % 2 == 0]
        return b"".join(lines[:: len(lines) // count])

    return cut


def _elements(tag: bytes, count: int) -> Callable[[bytes], bytes]:
    return lambda content: b"".join(
        re.findall(rb"(?s)<%b\b.*?</%b>\s*" % (tag, tag), content)[:count]
    )


def _papers(content: bytes) -> bytes:
    papers = pl.read_csv(content, infer_schema=False).filter(pl.col("Conference") == "VAST")
    return papers.with_columns(pl.col("Abstract").str.head(40))[::4].write_csv().encode()


def _first_visits(content: bytes) -> bytes:
    visits = np.load(io.BytesIO(content))
    np.save(cut := io.BytesIO(), visits[visits[:, 0] <= np.unique(visits[:, 0])[2]])
    return cut.getvalue()


def _first_rows_of_r(content: bytes) -> bytes:
    with warnings.catch_warnings(action="ignore"), TemporaryDirectory() as folder:
        ((name, rows),) = rdata.read_rda(io.BytesIO(content)).items()
        texts = dict.fromkeys(rows.select_dtypes("string"), "string[python]")  # which rdata writes
        frames = {name: rows.head(30).astype(texts)}
        rdata.write_rda(file := Path(folder, "cut.rda"), frames, compression=None)
        return file.read_bytes()


def _first_events(content: bytes) -> bytes:
    return b"".join(b" ".join(line.split()[:150]) + b"\n" for line in content.splitlines()[:3])


#: By raw folder, the files to keep where that is not all of them.
_KEPT = {
    "ag-news": r"\w+\.tsv",
    "basil": r"2010/[2-7][^/]+",
    "claimbuster": r"crowdsourced\.csv|groundtruth\.csv",
    "fakenewsperception": r"D2[^/]+|P0[12]_S0[1-4]_\w+\.csv",
    "hetrec2011-lastfm-2k": r"(user_)?(tags|artists|taggedartists)\.dat",
    "liar-plus": r"(liar|v2)/[^/]+",
    "movielens-100k": r"u\.data|u\.item",
    "movielens-latest-small": r"ratings\.csv|movies\.csv",
    "pheme-rumours": r"processed-pheme\.csv",
    "reuters-21578": r"reut2-0(00|12|19|20)\.sgm",
    "us-campaign-speeches-2016": r"2016-2-3-\w+-speech\.txt|text/2015-06[^/]+spoken\) Speech[^/]+",
}
#: By file name, where the first lines will not do.
_CUTS: dict[str, Callable[[bytes], bytes]] = {
    r"dev\.json": lambda content: json.dumps(json.loads(content)[:4]).encode(),
    r".*\.json|statements\.txt": bytes,
    r".*\.rda": _first_rows_of_r,
    r".*\.review": _elements(b"review", 2),
    r".*\.sgm": _elements(b"REUTERS", 40),
    r"NYC\.npy": _first_visits,
    r"(event|time)-test\.txt": _first_events,
    r"politihop.*": lambda content: _head(content, 4),
    r"crowdsourced\.csv|processed-pheme\.csv": _spread(150),
    r"IEEE.*": _papers,
    r"u\.data": _lines_like(r"^[2-4]\t", 200),
    r"ratings\.csv": _lines_like(r"^\d+,[1-3],", 400),
    r"userid.*": _spread(600),
    r"user_artists\.dat|user_mini.*": lambda content: _head(content, 120),
    r"ratings\.dat": lambda content: _head(content, 2500),
    r"semeval2016-task6-trainingdata\.txt": _spread(30),
    r"D2.*": _lines_like(r"^[12],[1-4],", 8),
}


def _cut(name: str, content: bytes) -> bytes:
    fitting = (cut for pattern, cut in _CUTS.items() if re.fullmatch(pattern, name))
    return next(fitting, _head)(content)


def _from_folder(folder: Path) -> Files:
    raw, pattern = RawFiles([folder]), _KEPT.get(folder.name, "[^/]+")
    paths = [path for path in raw.paths if re.search(rf"/({pattern})$", path)]
    if folder.name == "rumoureval-2017":  # the first thread of each split
        threads = {path.split("/")[2]: Path(path).parent for path in paths if "structure" in path}
        starts = tuple(map(str, threads.values()))
        paths = [path for path in paths if "subtaskA" in path or path.startswith(starts)]
    files = {}
    for path in map(PurePosixPath, paths):
        if not re.search(r"\.md$|MANIFEST|(?<!mini_data)\.tar\.|\.zip$|context|urls", str(path)):
            name = re.sub(r"\.[gx]z$", "", "/".join(path.parts[1:]))
            files[name] = _cut(PurePosixPath(name).name, raw.unpacked(str(path)))
    return files


def _imdb() -> Files:
    return {
        f"aclImdb/{split}/{label}/{number}_{stars}.txt": f"{split} {number}<br />{label}".encode()
        for split in ("train", "test")
        for label, stars in (("neg", 2), ("pos", 9))
        for number in range(2)
    }


def _cbt() -> Files:
    block = "".join(f"{n} a\n" for n in range(1, 21)) + "21 XXXXX ran\tcat\t\tcat|dog\n\n"
    counts = {"train": 2, "valid_2000ex": 2000, "test_2500ex": 2500}
    return {f"cbtest_CN_{part}.txt": block.encode() * count for part, count in counts.items()}


def _spotify() -> Files:
    plays = [
        {"ts": f"2024-01-{day:02}T08:0{track}:00Z", "ms_played": 50_000, "skipped": track == 2}
        | {"master_metadata_track_name": f"Track {day % 3 + track}", "platform": "linux"}
        for day in range(1, 15)
        for track in range(3)
    ]
    return {"Streaming_History_Audio_2024.json": json.dumps(plays).encode()}


def _mssd() -> Files:
    tables = mssd_logs.files(40, days=4, sessions_a_file=10, track_count=10)
    return {name: rows.write_csv().encode() for name, rows in tables}


def _multifc() -> Files:
    raw = RawFiles([demo.CLAIMS.bundled or Path()])
    snippets = [path for path in raw.paths if "/snippets/" in path][:3]
    return {path: raw.unpacked(path) for path in raw.paths if ".tsv" in path or path in snippets}


def _crawl() -> Files:
    files = read_files(STORED_CRAWL)
    files = {name: files[name] for name in files if name.endswith((".json", ".jsonl", ".tsv"))}
    claim = json.loads(files["claims.jsonl"].splitlines()[0])
    towns = (
        json.dumps(claim).replace("n-2", f"n-{n}").replace("n 2", f"n {n}") for n in range(3, 30)
    )
    more = (town.replace(claim["id"], f"snes-{at}") + "\n" for at, town in enumerate(towns))
    return files | {"claims.jsonl": files["claims.jsonl"] + "".join(more).encode()}


#: By raw folder. These are not public, or are too large to unpack for a sample.
_MADE_UP = {
    "imdb": _imdb,
    "cbt": _cbt,
    "spotify-history": _spotify,
    "mssd": _mssd,
    "multifc": _multifc,
    CRAWL: _crawl,
}


@cache
def sample(raw_name: str) -> Files:
    if raw_name in _MADE_UP:
        return _MADE_UP[raw_name]()
    return _from_folder(folder) if (folder := mirrored(raw_name)) else {}


@cache
def sampled() -> list[tuple[str, str]]:
    """Each dataset that has a sample, with the sample's name."""
    raw_names = {name: DATASETS[name].raw_name or name for name in DATASETS.own}
    raw_names["lastfm-1k"] = "lastfm-1k-parts"  # which holds the start of its file
    del raw_names["cbt-ne"]  # the same reader as cbt-cn
    crawled = ("multifc", "multifc-unleaked", "us-campaign-speeches-2016")
    return [
        *(pair for pair in raw_names.items() if pair[1] in _MADE_UP or mirrored(pair[1])),
        *((name, CRAWL) for name in crawled),
    ]
