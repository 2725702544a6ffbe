"""Reuters-21578 as one table of articles, from which several datasets are made."""

import html
import re

import polars as pl

from seqbench.core.errors import InputError
from seqbench.loaders.loader import Download, Loader
lazy from seqbench.loaders.raw import RawFiles, filled

TAG_SETS = ("topics", "places", "people", "orgs", "exchanges")

_FOLDER = (
    "https://raw.githubusercontent.com/bernien2s/cs909/"
    "f7ea9325ff545ca5a56a81a8b215851b20007fa6/reuters21578/"
)
# Neither copy is whole, so reut2-001.sgm comes from a second one.
_OTHER_FOLDER = (
    "https://raw.githubusercontent.com/Arthur-sauvage/Reuter/"
    "d0a779dd9cc078074c4185f1cac45e5a840a124c/data/"
)
_SHA256 = (
    "9ff9bb40624ef992a03f62aace12e697dca1087abfd9b4d06aa787a6ad3e0687",
    "1528e7e82d110d88d0234eb9619eadb7f9fd805711971df05975b92277dfdf4d",
    "99f18068d0518952987dedd78c622e5c2a584e357d264d3754696c815f3e6628",
    "78a3a8d7e04bc9d42c4614d5d5c60a4293dbe3f708df6fb5a71d9ef31f4b3fa3",
    "726342c19a65873330b412378cd6a3f0d512035f5223146ddd60930c62eb6ff0",
    "d09de619b6dd2d047d5124681f6df90550abaf592020d1c1ce338ae9b91522e7",
    "b5535c0d66b01f4976f84621a4a795afbc00d2c4bd0a1b7ae426df6630fb361d",
    "aa706007ec84a03537a3921ca976d60e11b3f99e4b9e9b2d5c81dd384d2c2062",
    "a3994583694a00b7c744097c1d7eabfcf90f2e6650cc21663e46828035a336cb",
    "29995f606dd1a9bdf907eacc9d879846c716860d9d9141676979474aaea39c7d",
    "996df6008089bd09fa5b28a4d2eb0ee5f7b9d4601cde566fed3926ac82960fa3",
    "d3a2782015247d9c2bffb8926267827fdd449c70d619435ef01a25a1c56a53ca",
    "da31035d483851f2aebce5b66d779e5e2c0ac9dcfe098596c6d544e81c5604ab",
    "8f7700bc0455fac3fcc12377ced4807b7df8aba1f21ecad059b9cc2b1cf0b8be",
    "ef936bd3e0f36cf722afa9a6957563549775af32e9e28b4f539c8737ceda83ab",
    "6d3bcec73eff871b8a5403588af814c4e50a0de6bc25707480522ab836f74026",
    "be2f03a185fff70131f3b4fdbd6229b7ee2be077eba9691eaa597c8cfbda8812",
    "f370e610b4b1342e41a98e0c426a08541044bd1d7e539674f32372a6060b73b5",
    "a5f971bf25448e915781962309e669359a35fbcaf3017a806eca0590897f209a",
    "d3b07097fba2633d130b4914aceba671645985248943ce9e39c289315339dffb",
    "f6ad1b724125c202566c63b35ea0b5ee23881f8b7ed47a32829d5af05d8e860d",
    "3f5196d32869723c9042aa5756805b4e90360f1f45ea17f4594fa0e2b3630b18",
)


def _inside(element: str) -> pl.Expr:
    return pl.col("sgml").str.extract(rf"(?s)<{element}\b[^>]*>(.*?)</{element}>")


def _attribute(name: str) -> pl.Expr:
    return pl.col("sgml").str.extract(rf'^<REUTERS[^>]* {name}="([^"]*)"')


def _prose(text: pl.Expr) -> pl.Expr:
    """A paragraph a line, without the wire's line breaks, control characters and sign-off."""
    return (
        text.fill_null("")
        .str.replace_all(r"&#\d+;|\r", "")
        .map_elements(html.unescape, pl.String)
        .str.replace(r"(?i)\sreuters?\s*$", "")
        .str.replace_all(r"\n(\S)", " $1")
        .str.replace_all(r"\s*\n\s*", "\n")
        .str.replace_all(r"[^\S\n]+", " ")
        .str.strip_chars()
    )


def articles(raw: RawFiles) -> pl.DataFrame:
    """All articles in the order of the files.

    `id` is NEWID. `title` and `body` are empty where there is none, and the body has a paragraph
    a line. Each of `TAG_SETS` is a sorted list. `lewis_split` and `topics_flag` are the SGML
    attributes, and `modapte` is what they amount to: train, test or null.
    """
    files = raw.matching(r"reut2-\d{3}\.sgm", "reut2-000.sgm")
    sgml = b"".join(files.values()).decode("latin-1")
    found = re.findall(r"(?s)<REUTERS .*?</REUTERS>", sgml)
    if not found:
        raise InputError(f"{raw.origin} holds no REUTERS element.")
    # Articles that the release left unprocessed have their text with no elements round it.
    unprocessed = pl.col("sgml").str.extract(r'(?s)<TEXT TYPE="UNPROC">(.*?)</TEXT>')
    date = _inside("DATE").str.extract(r"(\d+-[A-Z]{3}-\d{4})")
    time = _inside("DATE").str.extract(r"\s(\d\d:\d\d:\d\d)").fill_null("00:00:00")
    split = pl.col("lewis_split").str.to_lowercase()
    rows = (
        pl.DataFrame({"sgml": found})
        .select(
            id=_attribute("NEWID"),
            date=pl.format("{} {}", date, time).str.to_datetime("%d-%b-%Y %H:%M:%S"),
            title=_prose(_inside("TITLE")).str.replace_all("\n", " "),
            body=_prose(_inside("BODY").fill_null(unprocessed)),
            **{
                name: _inside(name.upper())
                .str.extract_all("<D>[^<]+")
                .list.eval(pl.element().str.strip_prefix("<D>").unique().sort())
                for name in TAG_SETS
            },
            lewis_split=_attribute("LEWISSPLIT"),
            topics_flag=_attribute("TOPICS"),
        )
        .with_columns(
            modapte=pl.when(split.is_in(["train", "test"]), topics_flag="YES").then(split)
        )
    )
    return filled(rows, raw.origin, "id", "date", *TAG_SETS)


#: What every dataset made of these files declares alike. Fill in the rest with `replace`.
REUTERS_FILES = Loader(
    name="reuters-21578",
    version="1.0.0",
    summary="Reuters newswire from 1987, tagged by staff of Reuters and Carnegie Group.",
    homepage="https://www.daviddlewis.com/resources/testcollections/reuters21578/",
    licence="Copyright Reuters Ltd. Free distribution for research only.",
    may_redistribute=False,
    citation="Lewis (1997). Reuters-21578, Distribution 1.0.",
    downloads=tuple(
        Download(f"{_OTHER_FOLDER if number == 1 else _FOLDER}reut2-{number:03}.sgm", sha256)
        for number, sha256 in enumerate(_SHA256)
    ),
    features={},
    read=lambda raw: {"train": articles(raw)},
    fingerprints={},
    raw_name="reuters-21578",
)
