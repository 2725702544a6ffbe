"""Pretrained checkpoints, by name from the Hub or from a folder."""

import hashlib
from functools import cache
from pathlib import Path

lazy import huggingface_hub
lazy import huggingface_hub.errors
lazy import transformers

from seqbench.core.errors import InputError, quoted
from seqbench.core.paths import user_path

# Settings, vocabularies and safetensors only: pickled weights can run code.
_FILES = ["config.json", "*token*.json", "vocab.*", "merges.txt", "*.model", "model*.safetensors"]


@cache
def checkpoint_folder(name: str) -> Path:
    folder = user_path(name)
    if not folder.is_dir():
        try:
            folder = Path(huggingface_hub.snapshot_download(name, allow_patterns=_FILES))
        except (OSError, ValueError, huggingface_hub.errors.HfHubHTTPError) as error:
            raise InputError(
                f"The encoder {quoted(name)} is neither a folder nor a model that the Hub "
                f"gives out: {str(error).strip().splitlines()[0]}"
            ) from error
    if not (folder / "config.json").exists() or not any(folder.glob("model*.safetensors")):
        raise InputError(f"The encoder {quoted(name)} needs config.json and model.safetensors.")
    return folder


@cache
def checkpoint_digest(name: str) -> str:
    """Names the checkpoint by its content, which a name on the Hub does not."""
    folder = checkpoint_folder(name)
    digest = hashlib.sha256()
    for path in sorted({path for pattern in _FILES for path in folder.glob(pattern)}):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:20]


def load_tokenizer(name: str) -> transformers.PreTrainedTokenizerBase:
    tokenizer: transformers.PreTrainedTokenizerBase
    tokenizer = transformers.AutoTokenizer.from_pretrained(
        checkpoint_folder(name), trust_remote_code=False
    )
    return tokenizer


def load_transformer(name: str, layers: int | None = None) -> transformers.PreTrainedModel:
    """With `layers`, only so many of the lowest are kept."""
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    model: transformers.PreTrainedModel
    config = transformers.AutoConfig.from_pretrained(
        checkpoint_folder(name), trust_remote_code=False
    )
    if layers is not None:
        config.num_hidden_layers = min(layers, config.num_hidden_layers)
    model = transformers.AutoModel.from_pretrained(
        checkpoint_folder(name), config=config, use_safetensors=True, trust_remote_code=False
    )
    return model
