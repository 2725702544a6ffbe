"""Networks that squeeze a bag of words into a short vector."""

import numpy as np
import torch
from torch import Tensor, nn

from seqbench.baselines.news.tag_networks import on_device, weighted_sums
from seqbench.baselines.news.tagging import Sparse
from seqbench.benchmarks.item_lists import Matrix
from seqbench.core.progress import track

_NEGATIVES, _NOISE_WORDS = 5, 256
_INFERENCE_STEPS, _INFERENCE_RATE, _INFERRED_AT_ONCE = 30, 0.1, 256


class Autoencoder(nn.Module):
    """From TF-IDF with some terms dropped, through a code, to a softmax over the terms."""

    def __init__(self, terms: int, width: int, dropout: float = 0) -> None:
        super().__init__()
        self.terms = nn.Parameter(torch.randn(terms, width) / 50)
        self.dropout, self.decoder = nn.Dropout(dropout), nn.Linear(width, terms)

    def loss(self, vectors: Sparse) -> Tensor:
        corrupted = vectors.copy()
        corrupted.data = self.dropout(torch.tensor(vectors.data)).numpy()
        codes = weighted_sums(corrupted, self.terms).tanh()
        return nn.functional.cross_entropy(self.decoder(codes), on_device(vectors.toarray()))


def _sampled_loss(paragraphs: Tensor, words: Tensor, counts: Sparse, noise: Tensor) -> Tensor:
    """Negative sampling, summed. The paragraphs share one draw of noise words."""
    met, column = np.unique(counts.indices, return_inverse=True)
    row = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    fits = (paragraphs @ words[on_device(met).long()].T)[on_device(row), on_device(column)]
    said = nn.functional.softplus(-fits.float()) @ on_device(counts.data)
    unsaid = nn.functional.softplus((paragraphs @ words[noise].T).float()).mean(1)
    return said + _NEGATIVES * unsaid @ on_device(counts.sum(1))


class BagOfWordsParagraphs(nn.Module):
    """PV-DBOW: a paragraph's vector learns to tell its own words from noise."""

    def __init__(self, paragraphs: int, noise: Matrix, width: int) -> None:
        super().__init__()
        self.paragraphs = nn.Parameter(torch.randn(paragraphs, width) / 10)
        self.words = nn.Parameter(torch.randn(len(noise), width) / 100)
        self.noise = torch.tensor(noise)

    def loss(self, rows: Matrix, counts: Sparse) -> Tensor:
        noise = on_device(torch.multinomial(self.noise, _NOISE_WORDS, replacement=True))
        total = _sampled_loss(self.paragraphs[on_device(rows)], self.words, counts, noise)
        return total / max(1, counts.sum())


def inferred(counts: Sparse, word_vectors: Matrix, noise: Matrix) -> Matrix:
    """New paragraphs' vectors, with the words' held fixed. No row bears on another."""
    draws = np.random.default_rng(0).choice(len(noise), (_INFERENCE_STEPS, _NOISE_WORDS), p=noise)
    words, parts = on_device(word_vectors), []
    starts = range(0, counts.shape[0], _INFERRED_AT_ONCE)
    for start in track(starts, "Inferring paragraph vectors", len(starts)):
        bags = counts[start : start + _INFERRED_AT_ONCE]
        paragraphs = words.new_zeros(bags.shape[0], words.shape[1]).requires_grad_()
        # Adam would blow rounding errors up where a gradient is near zero.
        optimiser = torch.optim.Adam([paragraphs], _INFERENCE_RATE, eps=0.01)
        for step, drawn in enumerate(on_device(draws)):
            optimiser.param_groups[0]["lr"] = _INFERENCE_RATE * (1 - step / _INFERENCE_STEPS)
            optimiser.zero_grad()
            _sampled_loss(paragraphs, words, bags, drawn).backward()  # type: ignore[no-untyped-call]
            optimiser.step()
        parts.append(paragraphs.detach().cpu().numpy())
    return np.concatenate(parts)
