"""Tiny, untrained stand-ins for the pretrained parts, and made-up auxiliary data."""

import re

import polars as pl
import pytest
import spacy
import torch
import transformers
from spacy.training import Example

from seqbench.baselines import auxiliary
from seqbench.loaders import demo
from seqbench.loaders.store import scan_split


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory, shared_home):
    folder = tmp_path_factory.mktemp("encoder")
    texts = [
        *scan_split(demo.DEBATES, "train").collect()["text"],
        "records contradict partly support confirm",
    ]
    words = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *sorted(set(re.findall("[a-z]+", " ".join(texts).lower()))),
    ]
    transformers.BertTokenizer({word: at for at, word in enumerate(words)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(words),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
    )
    transformers.BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def tiny_parser(tmp_path_factory):
    folder, pipeline = tmp_path_factory.mktemp("parser"), spacy.blank("en")
    pipeline.add_pipe("parser", config={"min_action_freq": 1})
    tree = {"heads": [1, 1, 1], "deps": ["nsubj", "ROOT", "dobj"]}
    pipeline.initialize(lambda: [Example.from_dict(pipeline.make_doc("We love it"), tree)])
    pipeline.to_disk(folder)
    return str(folder)


@pytest.fixture
def made_up_auxiliary_data(monkeypatch):
    rows = scan_split(demo.DEBATES, "train").with_columns(
        pl.col("text").str.replace_all(" the ", " our "), verdict=2 * pl.col("label") - 1
    )
    monkeypatch.setattr(
        auxiliary, "scan_split", lambda _, split: rows if split == "train" else rows.clear()
    )
