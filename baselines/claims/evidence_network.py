"""The network of Augenstein et al. (2019). Its ablations are arguments."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from seqbench.baselines.neural.batching import masked_mean
from seqbench.baselines.neural.layers import BiLstm, masked_softmax
from seqbench.baselines.neural.words import PADDING
lazy from seqbench.baselines.claims.evidence_lstm import Settings

_LABEL_WIDTH, _FILTERS, _KERNEL = 32, 32, 3


@dataclass(frozen=True)
class Batch:
    claims: Tensor
    #: The snippets of all the claims, and which of each claim's places they fill.
    snippets: Tensor
    has_snippet: Tensor
    metadata: Tensor
    #: The labels of each claim's site, among all sites' labels.
    allowed: Tensor


class LabelEmbeddings(nn.Module):
    """Scores labels by their embeddings: one of each label's own, plus those of its words."""

    def __init__(self, inputs: int, label_words: Tensor) -> None:
        super().__init__()
        self.project = nn.Linear(inputs, _LABEL_WIDTH)
        self.own = nn.Parameter(0.05 * torch.randn(len(label_words), _LABEL_WIDTH))
        self.words = nn.Parameter(0.2 * torch.randn(int(label_words.max()) + 1, _LABEL_WIDTH))
        self.bias = nn.Parameter(torch.zeros(len(label_words)))
        self.label_words = nn.Buffer(label_words, persistent=False)

    def forward(self, hidden: Tensor) -> Tensor:
        shared = masked_mean(self.words[self.label_words], self.label_words != PADDING)
        return nn.functional.linear(self.project(hidden), self.own + shared, self.bias)


class EvidenceNetwork(nn.Module):
    def __init__(self, settings: Settings, words: int, items: int, label_words: Tensor) -> None:
        super().__init__()
        self.settings, width = settings, settings.width
        self.embed = nn.Embedding(words, width, PADDING)
        self.dropout = nn.Dropout(settings.dropout)
        self.lstm = BiLstm(width, width)
        features = {"claim-average": width, "claim": 2 * width}.get(settings.reads, 8 * width)
        self.hidden = nn.Linear(features, 2 * width)
        self.rank = nn.Linear(2 * width, 1)
        self.embed_item = nn.Embedding(items, _FILTERS, PADDING)
        self.convolve = nn.Conv1d(_FILTERS, _FILTERS, _KERNEL, padding="same")
        joined = 2 * width + _FILTERS * settings.metadata
        self.labels = (
            LabelEmbeddings(joined, label_words)
            if settings.sharing == "label-embeddings"
            else nn.Linear(joined, len(label_words))
        )
        with torch.no_grad():
            self.embed.weight *= 0.1
            self.embed_item.weight *= 0.1

    def _encode(self, words: Tensor) -> Tensor:
        encoded: Tensor = self.lstm(self.embed(words), words != PADDING)
        return encoded

    def _evidence(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The claim's hidden vector, and the weight of each of its snippets in it."""
        has = batch.has_snippet
        weights = masked_softmax(torch.zeros(has.shape, device=has.device), has)
        if self.settings.reads == "claim-average":
            claim = masked_mean(self.embed(batch.claims), batch.claims != PADDING)
        else:
            claim = self._encode(batch.claims)
        if self.settings.reads in ("claim", "claim-average"):
            return self.hidden(self.dropout(claim)).relu(), weights
        snippets = claim.new_zeros(*has.shape, claim.shape[-1])
        if has.any():
            snippets[has] = self._encode(batch.snippets)
        if self.settings.reads == "evidence-average":
            snippets = masked_mean(snippets, has)[:, None]
        claim = claim[:, None].expand_as(snippets)
        matching = torch.cat([claim, snippets, claim - snippets, claim * snippets], -1)
        pairs = self.hidden(self.dropout(matching)).relu()
        if self.settings.reads == "evidence-average":
            return pairs[:, 0], weights
        # A claim with no snippet is paired with an empty one.
        filled = torch.cat([torch.ones_like(has[:, :1]), has[:, 1:]], 1)
        weights = masked_softmax(self.rank(pairs)[..., 0], filled)
        return (weights[..., None] * pairs).sum(1), weights

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The scores of the labels, and the weights of the snippets."""
        hidden, weights = self._evidence(batch)
        if self.settings.metadata:
            filtered = self.convolve(self.embed_item(batch.metadata).transpose(1, 2)).relu()
            pooled = (filtered * (batch.metadata != PADDING)[:, None]).amax(-1)
            hidden = torch.cat([hidden, pooled], -1)
        scores = self.labels(self.dropout(hidden)).float()
        return scores.masked_fill(~batch.allowed, -1e9), weights
