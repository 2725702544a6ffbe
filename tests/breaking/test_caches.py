"""Changed bytes are never read as whole, and a cache mends itself."""

import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import safetensors.numpy

import seqbench
from seqbench import InputError
from seqbench.baselines.factcheck import index
from seqbench.baselines.neural.vector_cache import VectorCache
from seqbench.core.seals import is_sealed, read_sealed, seal, write_sealed
from seqbench.loaders import demo
from seqbench.loaders.loader import Download
from seqbench.loaders.sources import download_folder
from seqbench.loaders.store import build, cached
from seqbench.loaders.streaming.pieces import Piece
from tests.crawlers.conftest import only_loopback, serve  # noqa: F401

pytestmark = pytest.mark.usefixtures("empty_home")


def flip(path, at):
    content = bytearray(path.read_bytes())
    content[at] ^= 1
    path.write_bytes(content)


def test_no_changed_bit_passes_a_seal(write):
    write_sealed(file := Path("value"), {"weights": [0.25, 1]})
    for at in range(file.stat().st_size):
        flip(file, at)
        assert read_sealed(file) is None
        flip(file, at)
    assert read_sealed(file) == {"weights": [0.25, 1]}
    part = write("folder/deep/part", "0.25")
    seal(Path("folder"))
    assert is_sealed(Path("folder"))
    flip(part, -1)
    assert not is_sealed(Path("folder"))


def test_changed_vectors_are_computed_again_and_older_shards_are_kept():
    cache, asked = VectorCache(Path("vectors"), 2, np.float32), []

    def get():
        return cache.get(["a"], lambda texts: asked.extend(texts) or np.ones((1, 2)), "Encoding")

    get()
    (shard,) = Path("vectors").iterdir()
    flip(shard, shard.read_bytes().index(np.float32(1).tobytes()))
    assert (get().tolist(), asked) == ([[1, 1]], ["a", "a"])
    shard.write_bytes(safetensors.numpy.save(safetensors.numpy.load(shard.read_bytes())))
    assert (get().tolist(), asked) == ([[1, 1]], ["a", "a"])


def test_a_changed_index_is_made_again(empty_home, monkeypatch):
    monkeypatch.setattr(index, "MULTIFC", demo.CLAIMS)
    index.multifc_index()
    (scores,) = empty_home.rglob("data*.npy")
    whole = scores.read_bytes()
    flip(scores, -1)
    index.multifc_index()
    assert np.allclose(np.sort(np.load(scores)), np.sort(np.frombuffer(whole[128:], np.float32)))


def test_a_changed_piece_is_not_resumed_from():
    piece = Piece.write(Path("piece.parquet"), pl.DataFrame({"id": ["a", "b"]}))
    assert Piece.find(piece.path, verify=True).sha256 == piece.sha256
    flip(piece.path, 20)
    assert Piece.find(piece.path, verify=True) is None


@pytest.mark.parametrize("damage", ["latest", "version", "fingerprint"])
def test_a_changed_name_for_the_rows_is_not_used(damage):
    loader = replace(demo.DEBATES, fingerprints={})
    built = build(loader)
    manifest = json.loads((file := built.folder / "manifest.json").read_text())
    if damage == "latest":
        (built.folder.parent / "latest").write_bytes(b"\xff\x00")
    (manifest["splits"]["test"] if damage == "fingerprint" else manifest)[damage] = "0"
    file.write_text(json.dumps(manifest))
    assert cached(loader) is None
    assert build(loader).pin == built.pin


def test_a_changed_card_and_licence_are_written_again():
    folder = build(demo.DEBATES).folder
    whole = {file: file.read_text() for file in (folder / "README.md", folder / "manifest.json")}
    for file, text in whole.items():
        file.write_text(text.replace(demo.DEBATES.licence, "Other terms."))
        assert file.read_text() != text
    assert build(demo.DEBATES).manifest["licence"] == demo.DEBATES.licence
    assert {file: file.read_text() for file in whole} == whole


def test_a_damaged_archive_and_a_killed_download_are_replaced(serve, write, monkeypatch):  # noqa: F811
    monkeypatch.delenv("SEQBENCH_MIRROR", raising=False)
    server = serve(
        {"/raw.zip": Path(shutil.make_archive("raw", "zip", demo.DEBATES.bundled)).read_bytes()}
    )
    loader = replace(demo.DEBATES, bundled=None, downloads=(Download(f"{server.url}/raw.zip"),))
    kept, left = (write(download_folder(loader) / n, "half") for n in ("raw.zip", "tmp_12345ab"))
    assert build(loader).fingerprints == loader.fingerprints
    assert (zipfile.is_zipfile(kept), left.exists()) == (True, False)


def test_a_saved_model_with_changed_weights_is_refused():
    stored = Path(__file__).parents[1] / "stored" / "format-1"
    saved = (stored / "model-with-hashes").copy(Path("saved"))
    (stored / "tfidf-ranker" / "model.safetensors").copy(saved / "model.safetensors")
    with pytest.raises(InputError, match=r"model\.safetensors has changed"):
        seqbench.predict(saved, seqbench.inputs("demo/claims"))


def test_a_changed_checkpoint_is_not_resumed_from():
    import torch

    from seqbench.baselines.neural.training import _checkpoint_in

    torch.save({"weights": torch.ones(8)}, file := Path("stage.pt"))
    assert _checkpoint_in(file)["weights"].sum() == 8
    flip(file, file.read_bytes().index(np.ones(8, np.float32).tobytes()))
    assert _checkpoint_in(file) is None
    file.write_bytes(b"cut")
    assert _checkpoint_in(file) is None
