"""A crawl's records into the files that people and loaders read."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from seqbench.core import crawls
from seqbench.core.writes import new_file, write_json, write_text
from seqbench.crawlers.pages.claims import Claim
from seqbench.crawlers.pages.text import digest, words
from seqbench.crawlers.sources.evidence import evidence_rows
from seqbench.crawlers.store import Store


def distinct_claims(store: Store) -> Iterator[Claim]:
    """Of a site's claims with the same words and verdict, the earliest."""
    seen = set()
    for claim in store.records("claim"):
        verdict = claim["label"] or words(claim["verdict"] or "")
        key = digest(claim["site"], words(claim["claim"] or claim["id"]), verdict)
        if key not in seen:
            seen.add(key)
            yield claim


def _transcripts(store: Store) -> Iterator[dict[str, Any]]:
    """Writes each in the CheckThat! form. One text under two addresses is written once."""
    folder, written = store.folder / crawls.TRANSCRIPTS, {}
    listing = store.folder / crawls.TRANSCRIPT_LIST
    former = listing.read_text(encoding="utf-8") if listing.is_file() else ""
    for transcript in store.records("transcript"):
        rows = enumerate(transcript["sentences"], 1)
        text = "".join(f"{line}\t{speaker}\t{said}\n" for line, (speaker, said) in rows)
        if (key := digest(text)) not in written:
            path = written[key] = folder / f"{transcript['id']}.tsv"
            if not path.is_file() or path.read_bytes() != text.encode():
                write_text(path, text)
            yield transcript | {"sentences": len(transcript["sentences"])}
    for path in set(folder.glob("*.tsv")) - set(written.values()):
        if f'"id": "{path.stem}"' in former:  # a file of the user's own stays
            path.unlink()


def _write_lines(path: Path, rows: Iterable[dict[str, Any]]) -> int:
    count = 0
    with new_file(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        for count, row in enumerate(rows, 1):  # noqa: B007
            file.write(json.dumps(row, ensure_ascii=False) + "\n")
    return count


def write_manifest(folder: Path, totals: dict[str, int] | None) -> None:
    """Without totals, it says that the files are behind the archive."""
    about = {"format": crawls.FORMAT, "exported": totals is not None, **(totals or {})}
    write_json(folder / crawls.MANIFEST, about)


def export(store: Store) -> dict[str, int]:
    write_manifest(store.folder, None)
    totals = {
        "claims": _write_lines(store.folder / crawls.CLAIMS, distinct_claims(store)),
        "transcripts": _write_lines(store.folder / crawls.TRANSCRIPT_LIST, _transcripts(store)),
        "evidence": _write_lines(store.folder / crawls.EVIDENCE, evidence_rows(store)),
    }
    write_manifest(store.folder, totals)
    return totals
