"""Three classifiers that read one vector a word, so that every explainer fits each of them.

A batch holds texts of one length, so there is no padding for an explainer to give weight to.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from seqbench.analyses.saliency.texts import MOST_WORDS
from seqbench.baselines.neural.checkpoint import load_tokenizer, load_transformer
from seqbench.baselines.neural.words import FIRST_WORD

_WIDTH, _DROPOUT = 64, 0.3


class Classifier(nn.Module):
    epochs, learning_rate = 3, 3e-3

    def __init__(self, vocabulary: Sequence[str], labels: int, width: int = _WIDTH) -> None:
        super().__init__()
        self.embedding = nn.Embedding(FIRST_WORD + len(vocabulary), width)
        nn.init.normal_(self.embedding.weight, std=0.1)
        self.head: nn.Module = nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(width, labels))

    def layers(self, vectors: Tensor) -> list[Tensor]:
        """Each hidden layer's activations, pooled over the words. The head reads the last."""
        raise NotImplementedError

    def forward(self, vectors: Tensor) -> Tensor:
        logits: Tensor = self.head(self.layers(vectors)[-1])
        return logits


def _dense(inputs: int) -> nn.Module:
    # ReLUs are modules throughout, since guided backpropagation finds them by their class.
    return nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(inputs, _WIDTH), nn.ReLU())


class Cnn(Classifier):
    def __init__(self, vocabulary: Sequence[str], labels: int) -> None:
        super().__init__(vocabulary, labels)
        self.windows = nn.ModuleList(
            nn.Sequential(nn.Conv1d(_WIDTH, _WIDTH, size, padding=size - 1), nn.ReLU())
            for size in (1, 2, 3)
        )
        self.dense = _dense(len(self.windows) * _WIDTH)

    def layers(self, vectors: Tensor) -> list[Tensor]:
        pooled = [window(vectors.transpose(1, 2)).amax(2) for window in self.windows]
        return [*pooled, self.dense(torch.cat(pooled, 1))]


class Lstm(Classifier):
    def __init__(self, vocabulary: Sequence[str], labels: int) -> None:
        super().__init__(vocabulary, labels)
        self.lstm = nn.LSTM(_WIDTH, _WIDTH, batch_first=True, bidirectional=True)
        self.dense = _dense(2 * _WIDTH)

    def layers(self, vectors: Tensor) -> list[Tensor]:
        # cuDNN gives an LSTM's gradients only in training.
        with torch.backends.cudnn.flags(enabled=self.training):
            pooled = self.lstm(vectors)[0].amax(1)
        return [pooled, self.dense(pooled)]


class Transformer(Classifier):
    learning_rate = 2e-3

    def __init__(self, vocabulary: Sequence[str], labels: int) -> None:
        super().__init__(vocabulary, labels)
        self.places = nn.Parameter(torch.randn(MOST_WORDS, _WIDTH) * 0.02)
        self.blocks = nn.ModuleList(
            nn.TransformerEncoderLayer(_WIDTH, 4, 2 * _WIDTH, 0.1, nn.ReLU(), batch_first=True)
            for _ in range(2)
        )

    def layers(self, vectors: Tensor) -> list[Tensor]:
        states, pooled = vectors + self.places[: vectors.shape[1]], []
        for block in self.blocks:
            states = block(states)
            pooled.append(states.mean(1))
        return pooled


class Pretrained(Classifier):
    """A pretrained encoder, fine-tuned. A word's vector starts as the mean of its pieces'."""

    epochs, learning_rate = 2, 5e-5

    def __init__(self, vocabulary: Sequence[str], labels: int, encoder: str) -> None:
        transformer, tokenizer = load_transformer(encoder), load_tokenizer(encoder)
        nn.Module.float(transformer)
        table = torch.as_tensor(transformer.get_input_embeddings().weight).detach()
        super().__init__(vocabulary, labels, table.shape[1])
        self.head = nn.Linear(transformer.config.hidden_size, labels)
        pieces = tokenizer([f" {w}" for w in vocabulary], add_special_tokens=False)["input_ids"]
        unknown = [tokenizer.unk_token_id or 0]
        rows = [table[ids or unknown].mean(0) for ids in [*[unknown] * FIRST_WORD, *pieces]]
        self.embedding.weight.data = torch.stack(rows)
        self.transformer = transformer

    def layers(self, vectors: Tensor) -> list[Tensor]:
        states = self.transformer(inputs_embeds=vectors, output_hidden_states=True).hidden_states
        return [state.mean(1) for state in states[1:]]


NETWORKS: dict[str, type[Classifier]] = {"cnn": Cnn, "lstm": Lstm, "transformer": Transformer}
