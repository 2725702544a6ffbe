"""Each writing command, with the made-up files that it starts from."""

import hashlib
import io
import json
import shlex
import shutil
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from bench.breaking.stage import Stage
lazy from bench import mssd_logs
lazy from bench.jobs import neural
lazy from seqbench.baselines.factcheck import examples, index, ready
lazy from seqbench.loaders import demo
lazy from seqbench.loaders.loader import Download
lazy from tests.factcheck import stand_ins
lazy from tests.factcheck.conftest import made_up_examples
lazy from tests.gaze.conftest import simulated

_RAW = Path(__file__).parents[2] / "loaders" / "demo_files" / "debates"


@dataclass(frozen=True)
class Scenario:
    command: str
    #: Writes to the same place at the same time. By default, the command itself.
    rival: str = ""
    #: Commands that make the state that it starts from.
    before: tuple[str, ...] = ()
    #: Writes its input files.
    inputs: Callable[[Stage], object] = lambda _: None
    #: Runs in each of its processes.
    patch: Callable[[Stage], object] = lambda _: None
    #: Must succeed after any kill.
    reader: str = ""
    #: Files that rightly pass through other states than the first and the last.
    passing: str = "^$"
    #: Files that differ from run to run.
    unwatched: str = "^$"
    downloads: bool = False


def archive() -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w") as packed:
        for file in sorted(_RAW.rglob("*.tsv")):
            packed.writestr(zipfile.ZipInfo(file.relative_to(_RAW).as_posix()), file.read_bytes())
    return content.getvalue()


def pages() -> dict[str, bytes]:
    """A site in the manner of Snopes."""
    articles = {
        f"/fact-check/town-{n}/": '<script type="application/ld+json">{}</script>'.format(
            json.dumps(
                {
                    "@type": "ClaimReview",
                    "claimReviewed": f"Town {n} votes on time.",
                    "reviewRating": {"alternateName": ("True", "False")[n % 2]},
                }
            )
        )
        for n in range(24)
    }
    listing = {"/fact-check/": "".join(f'<a href="{path}">x</a>' for path in articles)}
    return {path: f"<html>{body}</html>".encode() for path, body in (articles | listing).items()}


def _downloaded(is_hashed: bool) -> Callable[[Stage], None]:
    def patch(stage: Stage) -> None:
        sha256 = hashlib.sha256(archive()).hexdigest() if is_hashed else None
        downloads = (Download(f"{stage.site.url}/raw.zip", sha256),)
        vars(demo.CLEF2019).update(downloads=downloads, fingerprints=demo.DEBATES.fingerprints)

    return patch


def _lines(name: str, *lines: str) -> None:
    Path(name).write_text("\n".join(lines) + "\n")


def _reviews(_: Stage) -> None:
    rows = (f"a {('dull', 'fine')[n % 2]} film {n},{('bad', 'good')[n % 2]}" for n in range(90))
    _lines("reviews.csv", "text,label", *rows)
    keys = ('name = "lab/reviews"', 'kind = "labels"', 'files = "reviews.csv"', 'inputs = ["text"]')
    _lines("task.toml", *keys, "hidden_labels = true")


def _logs(_: Stage) -> None:
    mssd_logs.write_loose("logs", mssd_logs.files(100, track_count=50, challenge=False))


def _lists(_: Stage) -> None:
    rows = [(user, item) for user in range(20) for item in range(30)]
    _lines("lists.csv", "id,item,score", *(f"{u},i{i},{(u * i) % 31}" for u, i in rows))
    _lines("items.csv", "item,genres", *(f"i{item},g{item % 4}" for item in range(30)))
    _lines("had.csv", "id,item", *(f"{u},i{i}" for u, i in rows if (u + i) % 7 == 0))


def _recordings(_: Stage) -> None:
    for name, rows in zip(("fixations", "areas"), simulated(4, 9, effect=2), strict=True):
        rows.write_csv(f"{name}.csv")


def _retweets(_: Stage) -> None:
    pairs = [(a, b) for a in range(24) for b in range(24) if (a + b) % 2 == 0 or a * b == 6]
    _lines("retweets.csv", "retweeter,author", *(f"u{a},u{b}" for a, b in pairs if a != b))


def stand_in_models(stage: Stage) -> None:
    _lines("debate.txt", "ADAMS: The tax rose in Ohio. The wage rose in Iowa.")
    shutil.copytree(stand_ins.entailment_model(), stage.scratch / "judge")
    shutil.copytree(stand_ins.encoder(), stage.scratch / "encoder")
    shutil.copytree(stand_ins.language_model(), stage.scratch / "writer")


def _tags(_: Stage) -> None:
    _lines("tags.csv", "tags", *(f"rock {n % 9}|rocks {n % 7}|jazz {n % 5}" for n in range(60)))


def _claims(_: Stage) -> None:
    neural.write_claims(30)


def _articles(_: Stage) -> None:
    neural.write_articles(120)


def made_up_pipeline(_: Stage) -> None:
    import_module("seqbench.factchecking")  # or the first report alone would name the stand-in
    ready.RANKER_TASK, index.MULTIFC = "demo/debates", demo.CLAIMS
    examples.fitting_examples = made_up_examples


_BUILD = "data build clef2019-checkthat-task1 --out out"
_RANKER = "run demo/debates tfidf-ranker -o scores.csv"
_CHANCE = "run demo/debates chance -o scores.csv"
_OTHER = "run demo/debates chance -o other.csv --seed 1"
_SUBMIT = "submit demo/debates scores.csv --name a"
_BOARD = (_CHANCE, _OTHER, "submit demo/debates other.csv --name first")
_CRAWL = "crawl snes -o crawl --delay 0 --via listing --base-url {site}"
_CRAWL_FILES = {"passing": "crawl/.*", "unwatched": "crawl/(archive/|state).*"}
_PUSH = "data push demo/debates --repo lab/debates"
_PUSH_MODEL = "model push saved --repo lab/ranker --tag v1"
_GAZE = "data import-gaze fixations.csv --areas areas.csv -o out"
_DIVERSIFY = "diversify custom/lists lists.csv --items items.csv --history had.csv -o diverse.csv"
_RETWEETS = "analyse retweets retweets.csv --shuffles 0 -o camps.csv --edges edges.parquet"
_FACTCHECK = "factcheck debate.txt -o report.md --model {scratch}/judge --encoder {scratch}/encoder"
_TRIGGERS = (
    "analyse triggers claims.csv -o changed.csv --written 1 --writer writer "
    "--model entailment --guide entailment --judge entailment"
)
_GENERATE = "analyse generate articles.csv --model writer --tokens 8 --save saved -o written.csv"
_LSTM = "run demo/debates attention-lstm -o scores.csv --save saved --set " + " --set ".join(
    ("dependencies=false", "speech_vectors=false", "width=8", "epochs=2", "batch_size=128")
)

SCENARIOS = {
    "data build": Scenario(
        f"{_BUILD} --from {shlex.quote(str(_RAW))}",
        rival=f"data build mssd-100k --out out --from {shlex.quote(str(_RAW.parent / 'sessions'))}",
    ),
    "data build, fetched": Scenario(_BUILD, patch=_downloaded(True), downloads=True),
    "data build, no hash": Scenario(_BUILD, patch=_downloaded(False), downloads=True),
    "data build, streamed": Scenario(
        "data build mssd --from logs --out out", inputs=_logs, unwatched="logs/.*"
    ),
    "inputs": Scenario(
        "inputs demo/debates -o rows.parquet",
        rival="inputs demo/debates -o rows.parquet --split train",
        before=("inputs demo/gaze -o rows.parquet",),
    ),
    "inputs, task file": Scenario("inputs task.toml -o rows.csv.gz", inputs=_reviews),
    "new": Scenario("new mine", rival="new mine --task demo/claims"),
    "diversify": Scenario(_DIVERSIFY, rival=f"{_DIVERSIFY} --method mmr", inputs=_lists),
    "data import-gaze": Scenario(_GAZE, rival=f"{_GAZE} --min-duration 200", inputs=_recordings),
    "run": Scenario(_CHANCE, rival=f"{_CHANCE} --seed 1", before=(f"{_CHANCE} --seed 2",)),
    "submit": Scenario(_SUBMIT, rival="submit demo/debates other.csv --name b", before=_BOARD),
    "submit --replace": Scenario(
        "submit demo/debates scores.csv --name first --replace",
        rival="leaderboard",
        before=_BOARD,
        reader="compare demo/debates scores.csv first",
    ),
    "leaderboard --html": Scenario(
        "leaderboard --html site", before=(*_BOARD, "leaderboard --html site", _SUBMIT)
    ),
    "run --save": Scenario(
        f"{_RANKER} --save saved",
        rival="run demo/debates majority -o other.csv --save saved",
        before=(f"{_CHANCE} --save saved", "inputs demo/debates -o rows.csv"),
        reader="predict saved rows.csv -o -",
    ),
    "predict": Scenario(
        "predict saved rows.csv -o ranked.csv",
        before=(f"{_RANKER} --save saved", "inputs demo/debates -o rows.csv"),
    ),
    "demo": Scenario("demo", passing=".*LEADERBOARD.md"),
    "crawl": Scenario(_CRAWL, downloads=True, **_CRAWL_FILES),
    "crawl --offline": Scenario("crawl --offline -o crawl", before=(_CRAWL,), **_CRAWL_FILES),
    "data build, a crawl": Scenario(
        "data build multifc --from crawl --out out", before=(_CRAWL,), **_CRAWL_FILES
    ),
    "data push": Scenario("data push task.toml --repo lab/reviews", inputs=_reviews),
    "data pull": Scenario("data pull lab/debates@1.0.0 --out out", before=(_PUSH,), downloads=True),
    "model push": Scenario(_PUSH_MODEL, before=(f"{_RANKER} --save saved",)),
    "model pull": Scenario(
        "model pull lab/ranker@v1 --out out",
        before=(f"{_RANKER} --save saved", _PUSH_MODEL),
        downloads=True,
    ),
    "data diff": Scenario("data diff demo/debates demo/gaze -o changes.csv"),
    "analyse retweets": Scenario(f"{_RETWEETS} --plot camps.png", inputs=_retweets),
    "analyse tags": Scenario(
        "analyse tags tags.csv -o merges.csv --sample pairs.csv", inputs=_tags
    ),
    "analyse segregation": Scenario("analyse segregation --simulate 100 -o articles.csv"),
    "analyse triggers": Scenario(_TRIGGERS, inputs=_claims),
    "analyse generate": Scenario(_GENERATE, inputs=_articles),
    "run, checkpoints": Scenario(_LSTM),
    "factcheck": Scenario(_FACTCHECK, inputs=stand_in_models, patch=made_up_pipeline),
}
