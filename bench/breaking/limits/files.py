"""Made-up inputs of an exact size. Each function writes those of size `n` to the current folder."""

import gzip
import json
import zipfile
from collections.abc import Iterable
from pathlib import Path

lazy import xlsxwriter

lazy import seqbench
lazy from bench import mssd_logs
lazy from tests.gaze.conftest import simulated

MIB = 1 << 20
VERDICTS = ("supported", "refuted")


def table(name: str, header: str, rows: Iterable[str]) -> None:
    with Path(name).open("w") as file:
        file.write(f"{header}\n")
        file.writelines(f"{row}\n" for row in rows)


def padded(text: str, n: int, filler: str = " ") -> bytes:
    return text.encode().ljust(n, filler.encode())


def _wide_rows(size: int) -> Iterable[bytes]:
    yield (header := b"id,label,unread\n")
    for at in range(len(header), size, 4096):
        yield padded(f"{at},a,", min(4096, size - at) - 1, "x") + b"\n"


def plain(n: int) -> None:
    Path("a.csv").write_bytes(b"".join(_wide_rows(n)))


def packed(n: int) -> None:
    with gzip.open("a.csv", "wb", 6) as file:
        file.writelines(_wide_rows(n))


def packed_by(n: int) -> None:
    packed(n * 10_000)
    Path("a.csv").write_bytes(Path("a.csv").read_bytes().ljust(10_000, b"\0"))


def document(n: int) -> None:
    Path("a.csv").write_bytes(padded('[{"id": "1", "label": "a"}', n - 1) + b"]")


def columns(n: int) -> None:
    table(
        "a.csv", ",".join(["id,label", *(f"c{at}" for at in range(n - 2))]), ["1" + ",a" * (n - 1)]
    )


def far_cell(n: int) -> None:
    """A sheet of `n` rows and 100 columns, with two rows filled."""
    with xlsxwriter.Workbook("a.csv") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["id", "label", *[None] * 97, "note"])
        sheet.write_row(n - 1, 0, ["1", "a", *[None] * 97, "far"])


def deep_page(n: int) -> None:
    Path("a.html").write_text(review("The moon is cheese.") + "<div>" * (n - 1))


def labels(n: int) -> None:
    table("a.csv", "id,label", (f"{at},l{at}" for at in range(n)))


def slices(n: int) -> None:
    table("a.csv", "id,label,part", (f"{at},l{at % 2},p{at}" for at in range(n)))


def tracks(n: int) -> None:
    table("a.csv", "id,skips", [f"a,{'1' * n}"])


def items(n: int) -> None:
    table("a.csv", "id,item,score", (f"a,i{at},{at}" for at in range(n)))


def extract(n: int) -> None:
    text = padded("", n - len("so") - 1, "a").decode().replace("aaaaaa", "words ")[:-1] + "."
    table("gold.csv", "id,sentences,reference", [f"a,{text},so"])
    table("a.csv", "id,picks", ["a,0"])


def transcripts(n: int) -> None:
    with zipfile.ZipFile("a.zip", "w") as scores, zipfile.ZipFile("gold.zip", "w") as gold:
        for at in range(n):
            scores.writestr(f"talk{at:05}.tsv", "1\t0.5\n2\t0.1\n")
            gold.writestr(f"talk{at:05}.tsv", "1\tA\tYes.\t1\n2\tB\tNo.\t0\n")


def task_file(n: int) -> None:
    table("a.csv", "text,label", (f"film {at},{at % 2}" for at in range(60)))
    keys = 'name = "lab/a"\nkind = "labels"\nfiles = "a.csv"\ninputs = ["text"]\n#'
    Path("task.toml").write_bytes(padded(keys, n))


def logs(_: int) -> None:
    mssd_logs.write_loose("logs", mssd_logs.files(100, track_count=50, challenge=False))
    seqbench.build_dataset("mssd", "logs")


def scores(_: int) -> None:
    seqbench.run("demo/debates", "chance", output="a.csv")


def _entry() -> Path:
    seqbench.submit("demo/debates", seqbench.run("demo/debates", "chance"), name="a")
    return Path("leaderboard/results/demo/debates/a/entry.json")


def long_entry(n: int) -> None:
    file = _entry()
    file.write_bytes(padded(file.read_text(), n))


def deep_entry(n: int) -> None:
    file, nested = _entry(), json.loads("[" * (n - 1) + "]" * (n - 1))
    file.write_text(json.dumps(json.loads(file.read_text()) | {"more": nested}))


def genres(n: int) -> None:
    items(100)
    table("items.csv", "item,genres", (f"i{at % 100},g{at}" for at in range(n)))
    table("had.csv", "id,item", ["a,i1"])


def shop(n: int) -> None:
    """A task with genres, and `n` files of lists."""
    pairs = [(user, item) for user in range(30) for item in range(40) if (user * 7 + item) % 3]
    table("log.csv", "user,item", (f"u{user},i{item}" for user, item in pairs))
    table("items.csv", "item,genres", (f"i{item},g{item % 4}" for item in range(40)))
    keys = ['base = "recs/movielens-100k"', 'interactions = "log.csv"', 'items = "items.csv"']
    table("task.toml", 'name = "lab/shop"', keys)
    for at in range(n):
        seqbench.run("task.toml", "chance", seed=at, output=f"{at}.csv")


def tags(n: int) -> None:
    table("a.csv", "tag,id", (f"tag {at:x},{at // 5}" for at in range(n)))


def long_tag(n: int) -> None:
    table("a.csv", "tags", [f"rock|{'x' * n}", "rock|rocks", "jazz|rock"])


def edges(n: int) -> None:
    width = int(n**0.5) + 1
    table("a.csv", "retweeter,author", (f"a{at // width},b{at % width}" for at in range(n)))


def recordings(n: int) -> None:
    fixations, areas = simulated(n, 9, effect=2)
    seqbench.import_gaze(fixations, areas=areas, out="lab")


def page(n: int) -> bytes:
    return padded(review("The moon is cheese."), n - len("</html>")) + b"</html>"


def review(claim: str) -> str:
    about = {"@type": "ClaimReview", "claimReviewed": claim}
    about |= {"reviewRating": {"alternateName": "False"}}
    return f'<html><script type="application/ld+json">{json.dumps(about)}</script>'


def debate(n: int) -> None:
    table("a.csv", "text", (f"the tax rose {at}" for at in range(n)))
    table("evidence.csv", "text", ["audit confirms the tax rose"])


def passages(n: int) -> None:
    debate(1)
    table("evidence.csv", "text", (f"audit confirms the tax rose {at}" for at in range(n)))


def claims(n: int) -> None:
    rows = (f"tax rose {at},audit confirms,{VERDICTS[at % 2]}" for at in range(n))
    table("a.csv", "claim,evidence,label", rows)


def texts(n: int, kinds: int = 2) -> None:
    table("a.csv", "text,label", (f"a film of {at},l{at % kinds}" for at in range(n)))
