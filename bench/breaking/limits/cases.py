"""The limits, each with a command that meets it at any size `n`."""

import gzip
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from bench.breaking.limits import files
from bench.breaking.limits.files import MIB
lazy from seqbench.baselines.recs.ablations import variants
lazy from seqbench.benchmarks.catalogue import find_task
lazy from seqbench.crawlers.net import running


@dataclass(frozen=True)
class Limit:
    most: int
    command: str | Callable[[int], str]
    #: Part of the message past the limit.
    refusal: str
    write: Callable[[int], object] = lambda _: None
    #: Where the real limit is out of reach: the constants to set, by their full names.
    lowered: dict[str, object] | None = None
    #: For a job that would take too long: the CPU seconds after which it is well under way.
    stopped_after: int = 0
    #: The loopback site's replies by path.
    site: Callable[[int], dict] = lambda _: {}
    has_models: bool = False


def _same(kind: str, more: str = "") -> str:
    return f"evaluate custom/{kind} a.csv --gold a.csv {more}"


def _path(at: object) -> str:
    return f"/fact-check/town-{at}/"


def _site(*articles: object) -> dict:
    links = "".join(f'<a href="{_path(at)}">x</a>' for at in range(len(articles)))
    replies = {_path(at): article for at, article in enumerate(articles)}
    return replies | {"/fact-check/": f"<html>{links}</html>".encode()}


def _redirects(n: int) -> dict:
    hops = {_path(at): (302, {"Location": _path(at + 1)}) for at in range(n)}
    return _site(None) | hops | {_path(n): _PAGE}


def _sitemap(n: int) -> dict:
    listed = f"<urlset><url><loc>https://www.snopes.com{_path(0)}</loc></url></urlset>"
    return {"/sitemap.xml": gzip.compress(files.padded(listed, n), 1), _path(0): _PAGE}


def _in_turn(*replies: object) -> Callable[[], object]:
    left = [*replies]
    return lambda: left.pop(0) if len(left) > 1 else left[0]


def _slow(n: int) -> dict:
    return _site(lambda: time.sleep(n) or _PAGE)


def _feed(n: int) -> dict:
    item = files.review("The moon is cheese.").partition('json">')[2].removesuffix("</script>")
    item = item.replace("{", '{"url": "https://checks.example/moon", ', 1)
    feed = f'{{"@type": "DataFeed", "dataFeedElement": [{{"item": [{item}]}}]}}'
    return {"/datacommons-feeds/claimreview/latest/data.json": files.padded(feed, n)}


def _models(n: int) -> str:
    variants(find_task("recs/douban-cold-start"), ["popularity"] * n, (), "source")
    return "--version"


def _export(n: int) -> str:
    rows = find_task("sessions/mssd").built().manifest["splits"]["test"]["rows"]
    import_module("seqbench.benchmarks.inputs").MAX_ROWS = rows - (n - 1)
    return "inputs sessions/mssd -o rows.csv"


def _impatient(_: int) -> str:
    usual = running.settings
    running.settings = lambda *given: usual(*given) | {"DOWNLOAD_TIMEOUT": 1.5, "RETRY_TIMES": 0}
    return _CRAWL


def _picture(n: int) -> str:
    readers = " ".join(f"--reader r{at}" for at in range(n))
    return f"analyse gaze lab --draws 2 --scanpaths a.png --screen s0 {readers}"


_PAGE = files.page(500)
_CRAWL = "crawl snes -o crawl --delay 0.001 --via listing --base-url {site}"
_EXTRACT = "extract a.html --url https://checks.example/moon"
_SUBMIT = "submit demo/debates a.csv --name a"
_DIVERSIFY = "diversify custom/lists a.csv --items items.csv --history had.csv -o b.csv"
_MODEL = "--model {scratch}/judge"
_FACTCHECK = f"factcheck a.csv --evidence evidence.csv {_MODEL} --encoder {{scratch}}/encoder"
_WRITE = "analyse generate --no-tune --model {scratch}/writer"
_SALIENCY = "analyse saliency a.csv --network cnn --explainer occlusion"
_ARCHIVES = "seqbench.core.archives"
_NEURAL = {"has_models": True}

LIMITS = {
    "file": Limit(MIB, _same("labels"), "holds more", files.plain, {f"{_ARCHIVES}.MAX_BYTES": MIB}),
    "unpacked": Limit(512 * MIB, _same("labels"), "holds more than 512", files.packed),
    "expansion": Limit(
        100, _same("labels"), "100 times", files.packed_by, {f"{_ARCHIVES}.ALWAYS_ALLOWED_BYTES": 1}
    ),
    "members": Limit(
        50,
        "evaluate demo/debates a.zip --gold gold.zip",
        "more than 50 files",
        files.transcripts,
        {f"{_ARCHIVES}.MAX_MEMBERS": 50},
    ),
    "data files": Limit(
        10_000, "evaluate demo/debates a.zip --gold gold.zip", "1 to 10,000", files.transcripts
    ),
    "JSON document": Limit(256 * MIB, _same("labels"), "256 MiB", files.document),
    "columns": Limit(10_000, _same("labels"), "10,000 columns", files.columns),
    "sparse sheet": Limit(50_000, _same("labels"), "cell", files.far_cell),
    "task file": Limit(MIB, "tasks task.toml", "1 MiB", files.task_file),
    "export": Limit(1, _export, "an export holds", files.logs, {}),
    "labels": Limit(100_000, _same("labels"), "100,000 labels", files.labels),
    "slices": Limit(10_000, _same("labels", "--by part"), "limit is 10,000", files.slices),
    "tracks": Limit(62, _same("skips"), "62 tracks", files.tracks),
    "items": Limit(100, _same("lists"), "100 items", files.items),
    "extract": Limit(MIB, "evaluate custom/extracts a.csv --gold gold.csv", "1 MiB", files.extract),
    "seed": Limit(2**31 - 1, "run demo/debates chance -o a.csv --seed {n}", "seed must"),
    "runs": Limit(100, lambda n: _SUBMIT + " a.csv" * (n - 1), "100 runs", files.scores),
    "name": Limit(100, lambda n: _SUBMIT + "a" * (n - 1), "100 characters", files.scores),
    "notes": Limit(2000, lambda n: f"{_SUBMIT} --notes {'a' * n}", "2,000", files.scores),
    "entry.json": Limit(1_000_000, "leaderboard", "1,000,000 bytes", files.long_entry),
    "nesting": Limit(20, "leaderboard", "20 deep", files.deep_entry),
    "genres": Limit(1000, _DIVERSIFY, "1 to 1,000", files.genres),
    "--length": Limit(100, _DIVERSIFY + " --length {n}", "1 to 100", lambda _: files.genres(100)),
    "--picks": Limit(
        100,
        "analyse ceiling custom/extracts --gold gold.csv --picks {n}",
        "1 to 100",
        lambda _: files.extract(100),
    ),
    "rankers": Limit(
        12,
        lambda n: f"analyse diversity task.toml {' '.join(f'{at}.csv' for at in range(n))}",
        "12 rankers",
        files.shop,
    ),
    "models": Limit(10, _models, "10 models"),
    "tags": Limit(1_000_000, "analyse tags a.csv", "1,000,000 different", files.tags),
    "tags compared": Limit(30_000, "analyse tags a.csv --sample b.csv", "30,000 tags", files.tags),
    "tag": Limit(500, "analyse tags a.csv", "500 characters", files.long_tag),
    "edges": Limit(
        5_000_000, "analyse retweets a.csv --shuffles 1", "limit is 5,000,000", files.edges
    ),
    "--camps": Limit(8, "analyse retweets a.csv --camps {n}", "2 to 8", lambda _: files.edges(400)),
    "--shuffles": Limit(
        1000, "analyse retweets a.csv --shuffles {n}", "1,000", lambda _: files.edges(400)
    ),
    "--simulate": Limit(200_000, "analyse segregation --simulate {n}", "200,000"),
    "--draws": Limit(
        100_000,
        "analyse gaze lab --draws {n}",
        "100,000",
        lambda _: files.recordings(6),
        stopped_after=30,
    ),
    "--permutations": Limit(
        100_000,
        "analyse gaze lab --draws 2 --permutations {n}",
        "100,000",
        lambda _: files.recordings(6),
        stopped_after=30,
    ),
    "--scanpaths": Limit(30, _picture, "a picture holds 30", files.recordings),
    "page": Limit(
        16 * MIB,
        _EXTRACT,
        "16 MiB",
        lambda n: Path("a.html").write_bytes(files.page(n)),
    ),
    "open elements": Limit(5000, _EXTRACT, "5,000 elements", files.deep_page),
    "reply": Limit(16 * MIB, _CRAWL, "larger than the limit", site=lambda n: _site(files.page(n))),
    "sitemap": Limit(50 * MIB, _CRAWL.replace("listing", "sitemap"), "oversized", site=_sitemap),
    "feed": Limit(
        MIB,
        "crawl datacommons -o crawl --base-url {site}",
        "larger than the limit",
        lowered={"seqbench.crawlers.sources.aggregators.MAX_FEED_BYTES": MIB},
        site=_feed,
    ),
    "redirects": Limit(10, _CRAWL, "redirections", site=_redirects),
    "claim": Limit(
        3000,
        _CRAWL,
        "gave no",
        site=lambda n: _site(f"{files.review('Z' + 'o' * (n - 2) + '.')}</html>".encode()),
    ),
    "failures": Limit(
        19, _CRAWL, "could not be crawled", site=lambda n: _site(_PAGE, *[(403, {})] * n)
    ),
    "Retry-After": Limit(
        1,
        _CRAWL,
        "asks us to wait",
        lowered={"seqbench.crawlers.net.middlewares.MAX_WAIT_SECONDS": 1},
        site=lambda n: _site(_in_turn((429, {"Retry-After": n}), _PAGE)),
    ),
    "seconds": Limit(
        1,
        _impatient,
        "took longer",
        lowered={},
        site=_slow,
    ),
    "--top": Limit(1000, _FACTCHECK + " --top {n}", "1,000", files.debate, **_NEURAL),
    "sentences": Limit(200_000, _FACTCHECK, "200,000", files.debate, **_NEURAL),
    "passages": Limit(
        1000,
        _FACTCHECK,
        "1,000 passages",
        files.passages,
        {"seqbench.baselines.factcheck.index._MOST_PIECES": 1000},
        **_NEURAL,
    ),
    "claims": Limit(
        50_000, f"analyse sufficiency a.csv {_MODEL}", "50,000", files.claims, **_NEURAL
    ),
    "headlines": Limit(
        10_000,
        f"{_WRITE} --headlines a.csv --tokens 8",
        "10,000 headlines",
        lambda n: files.table("a.csv", "headline", (f"tax rose {at}" for at in range(n))),
        **_NEURAL,
    ),
    "--tokens": Limit(63, _WRITE + " --headline tax --tokens {n}", "63", lowered={}, **_NEURAL),
    "texts": Limit(500_000, _SALIENCY + " --seeds 1", "500,000", files.texts, **_NEURAL),
    "their labels": Limit(20, _SALIENCY, "2 to 20", lambda n: files.texts(2000, n), **_NEURAL),
    "--texts": Limit(
        3000,
        _SALIENCY + " --texts {n}",
        "3,000",
        lambda _: files.texts(15_000),
        **_NEURAL,
    ),
    "--seeds": Limit(
        10,
        _SALIENCY + " --seeds {n}",
        "1 to 10",
        lambda _: files.texts(2000),
        **_NEURAL,
    ),
}
