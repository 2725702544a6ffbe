import pytest
import torch
import transformers
from tokenizers import pre_tokenizers


@pytest.fixture(scope="session")
def tiny_language_model(tmp_path_factory):
    """An untrained GPT-2 whose tokens are bytes."""
    folder = tmp_path_factory.mktemp("language-model")
    tokens = ["<|endoftext|>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    vocabulary = {token: at for at, token in enumerate(tokens)}
    transformers.GPT2Tokenizer(vocabulary, merges=[]).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.GPT2Config(
        vocab_size=len(tokens),
        n_positions=128,
        n_embd=32,
        n_layer=2,
        n_head=2,
        bos_token_id=0,
        eos_token_id=0,
        initializer_range=0.2,
    )
    transformers.GPT2LMHeadModel(config).save_pretrained(folder)
    return str(folder)
