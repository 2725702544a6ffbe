"""A vector for each text, computed once and kept on disk in shards that are each written whole."""

import hashlib
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import safetensors
import safetensors.numpy

from seqbench.core.progress import working
from seqbench.core.writes import new_file

_KEY_BYTES = 16
_TEXTS_A_SHARD = 4096
_CHECKSUM = "crc32"


def _checksum(vectors: npt.NDArray[Any]) -> str:
    return f"{vectors.dtype} {vectors.shape} {zlib.crc32(vectors.data)}"


def _vectors_of(shard: Any) -> npt.NDArray[Any]:
    """Older shards have no checksum, and are too costly to throw away."""
    vectors: npt.NDArray[Any] = shard.get_tensor("vectors")
    if (shard.metadata() or {}).get(_CHECKSUM) not in (None, _checksum(vectors)):
        raise safetensors.SafetensorError("The vectors have changed.")
    return vectors


@dataclass(frozen=True)
class VectorCache[Number: np.generic]:
    folder: Path
    width: int
    dtype: type[Number]

    def get(
        self, texts: Sequence[str], compute: Callable[[list[str]], npt.NDArray[Number]], doing: str
    ) -> npt.NDArray[Number]:
        """`compute` gets each text that is new, once, with its white space tidied.

        It reports its own progress, through `advance`.
        """
        row_of: dict[str, int] = {}
        rows = [row_of.setdefault(" ".join(text.split()), len(row_of)) for text in texts]
        distinct = list(row_of)
        keys = [hashlib.blake2b(t.encode(), digest_size=_KEY_BYTES).digest() for t in distinct]
        vectors = np.empty((len(distinct), self.width), self.dtype)
        missing = np.ones(len(distinct), bool)
        for found, cached in self._find({key: row for row, key in enumerate(keys)}):
            vectors[found], missing[found] = cached, False
        new = np.flatnonzero(missing)
        with working(f"{doing} texts", len(new)):
            for start in range(0, len(new), _TEXTS_A_SHARD):
                shard = new[start : start + _TEXTS_A_SHARD]
                vectors[shard] = compute([distinct[row] for row in shard])
                self._add(b"".join(keys[row] for row in shard), vectors[shard])
        return vectors[rows]

    def _add(self, keys: bytes, vectors: npt.NDArray[Number]) -> None:
        tensors: dict[str, Any] = {"keys": np.frombuffer(keys, np.uint8), "vectors": vectors}
        name = f"{hashlib.sha256(keys).hexdigest()[:20]}.safetensors"
        with new_file(self.folder / name) as draft:
            draft.write_bytes(safetensors.numpy.save(tensors, {_CHECKSUM: _checksum(vectors)}))

    def _find(self, rows: dict[bytes, int]) -> Iterator[tuple[list[int], npt.NDArray[Number]]]:
        """For each shard that holds some of the keys: their rows, and their vectors."""
        for path in sorted(self.folder.glob("*.safetensors")):
            try:
                with safetensors.safe_open(path, "numpy") as shard:
                    keys = shard.get_tensor("keys").view(f"V{_KEY_BYTES}").tolist()
                    held = [place for place, key in enumerate(keys) if key in rows]
                    if held:
                        yield [rows[keys[at]] for at in held], _vectors_of(shard)[held]
            except safetensors.SafetensorError, FileNotFoundError:
                path.unlink(missing_ok=True)  # its texts are simply computed again
