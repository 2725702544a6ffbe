"""Every dataset's reader, from raw files to a built dataset."""

from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

import polars as pl

import seqbench
from seqbench.loaders.audit import normalised
from seqbench.loaders.claims import liar, liar_plus
from seqbench.loaders.raw import RawFiles
from tools.fuzz.case import Case, Files
from tools.fuzz.datasets import checked_rows
from tools.fuzz.mutations import gzipped, tarred, zipped
from tools.fuzz.raw_samples import CRAWL, sample, sampled


def sound(random: Random) -> Case:
    name, raw_name = random.choice(sampled())
    files = sample(raw_name)
    if raw_name == CRAWL or random.random() < 0.9:
        return Case(files, {"dataset": name})
    # Packaging may not change a fingerprint.
    packed = random.choice(({"raw.zip": zipped(files)}, {"raw.tar.gz": gzipped(tarred(files))}))
    return Case(packed, {"dataset": name}, files, twin_is_plain=True)


def twin_of(case: Case) -> Files:
    return {}


def _rulings(folder: Path) -> pl.DataFrame:
    """In place of MultiFC's, which take half a minute to build."""
    raw = RawFiles([folder])
    claims = pl.concat(rows.head(3) for rows in liar.read(raw).values())
    records = raw.matching(r"\w+2\.tsv", "train2.tsv").values()
    reason = "It began here. " + " ".join(text[:2000].decode(errors="replace") for text in records)
    return claims.select(reason=pl.lit(reason), key=normalised("claim"))


def read(folder: Path, options: dict[str, Any]) -> object:
    with patch.object(liar_plus, "_rulings", lambda: _rulings(folder)):
        return checked_rows(seqbench.build_dataset(options["dataset"], folder))
