"""Text vectors on disk, in shards that are each written whole."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import numpy.typing as npt
import safetensors
import safetensors.numpy

from seqbench.core.writes import new_file

type Vectors = npt.NDArray[np.float16]

_KEY_BYTES = 16


def text_key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=_KEY_BYTES).digest()


class VectorCache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def add(self, keys: Sequence[bytes], vectors: Vectors) -> None:
        joined = b"".join(keys)
        name = hashlib.sha256(joined).hexdigest()[:20]
        with new_file(self.folder / f"{name}.safetensors") as draft:
            tensors = {"keys": np.frombuffer(joined, np.uint8), "vectors": vectors}
            safetensors.numpy.save_file(tensors, draft)

    def find(self, rows: dict[bytes, int]) -> Iterator[tuple[list[int], Vectors]]:
        """For each shard that holds some of the keys: their rows, and their vectors."""
        for path in sorted(self.folder.glob("*.safetensors")):
            try:
                with safetensors.safe_open(path, "numpy") as shard:
                    keys = shard.get_tensor("keys").view(f"V{_KEY_BYTES}").tolist()
                    held = [place for place, key in enumerate(keys) if key in rows]
                    if held:
                        yield [rows[keys[at]] for at in held], shard.get_tensor("vectors")[held]
            except safetensors.SafetensorError:
                path.unlink(missing_ok=True)  # its texts are simply encoded again
