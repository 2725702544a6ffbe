"""SemEval-2016 task 6: the stance of tweets towards a target."""

import io
from dataclasses import replace

import polars as pl

from seqbench.loaders.audit import normalised
from seqbench.loaders.loader import Download, Loader, Splits
from seqbench.loaders.reading.texts import decoded
from seqbench.loaders.splits import hold_out
lazy from seqbench.loaders.raw import RawFiles, unquoted_tsv

_COLUMNS = ("id", "target", "text", "label")
_TRAIN, _TRIAL = "semeval2016-task6-trainingdata.txt", "semeval2016-task6-trialdata.txt"
_TEST = "SemEval2016-Task6-subtaskA-testdata-gold.txt"
_TRUMP, _WEAK = "gold_trump.txt", "trump_autolabelled.txt"
_FIRST_TRUMP_ID = 20_001
_DEV_SHARE = 0.125
_LETTERS_OF_A_COPY = 60
_PRRAO = (
    "https://raw.githubusercontent.com/prrao87/tweet-stance-prediction/"
    "f12cf924db7c947d5b681c01f492da029c08c415/data/"
)
_CHNCWANG = "https://raw.githubusercontent.com/chncwang/N3LDGStanceDetector/"
_OFFICIAL = _CHNCWANG + "6bacae057854a7337856f4b07c1576221a9f53e8/data/"


def _official(raw: RawFiles, *names: str) -> pl.DataFrame:
    files = {name: decoded(name, raw.read(name), "cp1252").encode() for name in names}
    return unquoted_tsv(files, _COLUMNS).filter(pl.col("id") != "ID").drop("file")


def read_a(raw: RawFiles) -> Splits:
    train, dev = hold_out(_official(raw, _TRIAL, _TRAIN), "text", _DEV_SHARE)
    return {"train": train, "dev": dev, "test": _official(raw, _TEST)}


def read_b(raw: RawFiles) -> Splits:
    known, is_dev = _official(raw, _TRIAL, _TRAIN, _TEST), pl.col("target") == "Hillary Clinton"
    # This file alone was saved again with quotes, and under other ids.
    test = pl.read_csv(
        io.BytesIO(raw.read(_TRUMP)), separator="\t", new_columns=_COLUMNS, infer_schema=False
    ).with_columns(id=(pl.int_range(pl.len()) + _FIRST_TRUMP_ID).cast(pl.String))
    opening = normalised("text").str.strip_suffix("semst").str.head(_LETTERS_OF_A_COPY)
    weak = unquoted_tsv({_WEAK: raw.read(_WEAK)}, _COLUMNS)
    return {
        "train": known.filter(~is_dev),
        "dev": known.filter(is_dev),
        "test": test,
        "weak": weak.filter(~opening.is_in(test.select(opening).to_series().implode())),
    }


TASK_A = Loader(
    name="semeval2016-task6-stance",
    version="1.0.0",
    summary="4,163 tweets with their stance towards one of five targets, from crowd workers.",
    homepage="http://www.saifmohammad.com/WebPages/StanceDataset.htm",
    licence="None is stated. The National Research Council Canada forbids redistribution.",
    may_redistribute=False,
    citation="Mohammad, Kiritchenko, Sobhani, Zhu and Cherry (2016). SemEval-2016 Task 6: "
    "Detecting Stance in Tweets. SemEval.",
    downloads=(
        Download(
            _PRRAO + _TRAIN, "882660f548ca54874a59fa633065535f9a0f6ae2a00fb767bf2d9e2b0c2e617f"
        ),
        Download(
            _OFFICIAL + _TRIAL, "469f7cfc0f53d75ad719e1af3c363033a40d2290578c51581d8269ef4f4b8130"
        ),
        Download(
            _OFFICIAL + _TEST, "a7a70dfb4ef0976634c36415cd1fa47df0d71175c7a624bccb53a6ecb30dc3f0"
        ),
    ),
    features={
        "id": "The official id",
        "target": "What the stance is towards",
        "text": "The tweet",
        "label": "FAVOR, AGAINST or NONE",
    },
    read=read_a,
    fingerprints={
        "train": "6a92a46629e0a4be",
        "dev": "03e5fdf337e96c33",
        "test": "aa8f5efb92718a24",
    },
    notes=(
        "Test is the official split, in its order. Dev is an eighth of the official training and "
        "trial tweets, chosen by a hash of their text.",
    ),
    audited=("text",),
)

TASK_B = replace(
    TASK_A,
    name="semeval2016-task6-trump",
    raw_name=TASK_A.name,
    summary="707 tweets with their stance towards Donald Trump, and 4,163 on other targets.",
    downloads=(
        *TASK_A.downloads,
        Download(
            _PRRAO + "eval/" + _TRUMP,
            "130b0423d6802d756e0d288c51a4c5f91eb3b607f0d92d41f429a7bc91c6b4c1",
        ),
        Download(
            f"{_CHNCWANG}71bcf48129b3568da01e057486e8302f19575ce5/data/{_WEAK}",
            "25451afa1507c75339f120a840b381db7781ad8fa88a6916c0c7d2ca45209ecb",
        ),
    ),
    read=read_b,
    side_tables={
        "weak": {"target": "Donald Trump", "text": "The tweet", "label": "Assigned by a program"}
    },
    fingerprints={
        "train": "5af9c4e33cc68c0f",
        "dev": "d5f59cf45152600f",
        "test": "964912dc87656381",
        "weak": "b8636ad6ad0e7a51",
    },
    notes=(
        "Test is the official task B, in its order. Train and dev are all of task A, with Hillary "
        "Clinton as the unseen target of dev.",
        "`weak` is a third party's copy of automatically labelled tweets, less those that open "
        f"with the same {_LETTERS_OF_A_COPY} letters and digits as a test tweet.",
    ),
)
