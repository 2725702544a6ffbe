"""A political retweet network with two groups, from Network Repository."""

import re

import polars as pl

from seqbench.loaders.loader import Download, Loader, Splits
lazy from seqbench.loaders.raw import RawFiles, unquoted_tsv

_FOLDER = (
    "https://raw.githubusercontent.com/ekariotakis/fadsg_tmlr2025/"
    "9ae4fd4323e3d2ab1b6e13978b5029a71570645c/datasets/twitter/"
)


def _pairs(raw: RawFiles, name: str, *columns: str) -> pl.DataFrame:
    content = re.sub(rb"(?<=\d) +(?=\d)", b"\t", raw.read(name))
    return unquoted_tsv({name: content}, columns).select(pl.col(columns).str.strip_chars())


def read(raw: RawFiles) -> Splits:
    edges = _pairs(raw, "out_graph.txt", "source", "target")
    return {
        "train": edges.with_columns(id=pl.format("{}-{}", "source", "target")),
        "accounts": _pairs(raw, "out_community.txt", "account", "group"),
    }


POLITICAL_RETWEETS = Loader(
    name="political-retweets",
    version="1.0.0",
    summary="48,365 retweet edges between 18,470 Twitter accounts in two groups.",
    homepage="https://networkrepository.com",
    licence="None is stated.",
    may_redistribute=False,
    citation="Rossi and Ahmed (2015). The Network Data Repository with Interactive Graph "
    "Analytics and Visualization. AAAI.",
    downloads=(
        Download(
            _FOLDER + "out_graph.txt",
            "e59b5a43fd77e459871e8a539e9ffdb8c59cb34d89bb92d31c03003fcdd90265",
        ),
        Download(
            _FOLDER + "out_community.txt",
            "26f58017a76f07924c4bdb10980237663fcfa204b2e122ab39d444b6c165d8c7",
        ),
    ),
    features={
        "id": "The two ends",
        "source": "An account's number",
        "target": "Another's. Which end retweeted the other is not documented",
    },
    read=read,
    side_tables={"accounts": {"account": "Its number", "group": "0 or 1"}},
    fingerprints={"train": "5f722d869bf8c1b5", "accounts": "db57d3fc7c50fd94"},
    notes=(
        "A third party's copy of `rt-pol`, with no names, times or text.",
        "Which group is left is not documented. The groups probably come from clustering this "
        "same graph, so finding them again does not show that ideology was recovered.",
    ),
)
