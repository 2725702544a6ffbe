"""Fits and runs one evidence network, for all sites or for one."""

from functools import partial

import numpy as np
import polars as pl
import torch

from seqbench.baselines.claims.evidence_network import Batch, EvidenceNetwork
from seqbench.baselines.claims.fields import MOST_SNIPPETS, metadata_items, snippet_texts
from seqbench.baselines.model import Context, Learned
from seqbench.baselines.neural.batching import Rows, shuffled_batches, within_budget
from seqbench.baselines.neural.device import best_device
from seqbench.baselines.neural.layers import trimmed
from seqbench.baselines.neural.training import Stage, restored, seeded, train, weights_of
from seqbench.baselines.neural.words import FIRST_WORD, numbered, vocabulary_of, words_of
from seqbench.benchmarks.arrays import Floats
lazy from seqbench.baselines.claims.evidence_lstm import Settings

_VOCABULARY, _MOST_ITEMS = 20_000, 24
_WORDS_A_PREDICTION_BATCH = 2_500


def _words(rows: pl.DataFrame, settings: Settings) -> tuple[pl.Series, pl.Series, pl.Series, Rows]:
    """Of claims, of snippets and of metadata, and each claim's number of snippets."""
    most = settings.snippets if settings.reads.startswith("evidence") else 0
    snippets, items = rows.select(
        snippet_texts().list.head(most), metadata_items().list.head(_MOST_ITEMS)
    )
    return (
        words_of(rows["claim"], settings.max_words),
        words_of(snippets.explode(), settings.max_words),
        items,
        snippets.list.len().to_numpy().astype(np.intp),
    )


class _Claims:
    def __init__(self, rows: pl.DataFrame, settings: Settings, learned: Learned) -> None:
        claims, snippets, items, self.counts = _words(rows, settings)
        self.claims, self.snippets = (
            numbered(words, learned["words"]) for words in (claims, snippets)
        )
        self.items = numbered(items, learned["items"])
        self.first_snippet = np.cumsum(self.counts) - self.counts
        self.allowed = rows["site"].to_numpy()[:, None] == np.array(learned["sites"], object)
        self.lengths = np.count_nonzero(self.claims, axis=1)

    def batch(self, rows: Rows) -> Batch:
        places = np.arange(self.counts[rows].max(initial=1))
        has_snippet = places < self.counts[rows, None]
        return Batch(
            claims=trimmed(self.claims[rows]),
            snippets=trimmed(self.snippets[(self.first_snippet[rows, None] + places)[has_snippet]]),
            has_snippet=torch.from_numpy(has_snippet).to(best_device()),
            metadata=trimmed(self.items[rows]),
            allowed=torch.from_numpy(self.allowed[rows]).to(best_device()),
        )


def _network(settings: Settings, learned: Learned) -> EvidenceNetwork:
    words = pl.Series(learned["labels"]).str.extract_all(r"\w+")
    label_words = torch.from_numpy(numbered(words, vocabulary_of(words, _VOCABULARY, 1))).long()
    sizes = (FIRST_WORD + len(learned[name]) for name in ("words", "items"))
    return EvidenceNetwork(settings, next(sizes), next(sizes), label_words)


@torch.inference_mode()
def _read(network: EvidenceNetwork, claims: _Claims, labels: list[str]) -> tuple[list[str], Floats]:
    chosen, weights = (
        np.zeros(len(claims.counts), int),
        np.zeros((len(claims.counts), MOST_SNIPPETS)),
    )
    for rows in within_budget(claims.lengths.clip(8), _WORDS_A_PREDICTION_BATCH):
        scores, ranks = network(claims.batch(rows))
        chosen[rows], weights[rows, : ranks.shape[1]] = scores.argmax(1).cpu(), ranks.cpu()
    return [labels[at] for at in chosen], weights


def read(settings: Settings, learned: Learned, rows: pl.DataFrame) -> tuple[list[str], Floats]:
    """Each claim's label, and the weights of its snippets."""
    network = restored(partial(_network, settings, learned), learned["weights"])
    return _read(network, _Claims(rows, settings, learned), learned["labels"])


def fit(
    settings: Settings, context: Context, name: str, rows: pl.DataFrame, dev: pl.DataFrame
) -> Learned:
    claim_words, snippet_words, items, _ = _words(rows, settings)
    scale = rows.select("site", "label").unique().sort("site", "label").with_row_index("target")
    learned: Learned = {
        "words": vocabulary_of(pl.concat([claim_words, snippet_words]), _VOCABULARY),
        "items": vocabulary_of(items, _VOCABULARY),
        "sites": scale["site"].to_list(),
        "labels": scale["label"].to_list(),
    }
    network = seeded(partial(_network, settings, learned), context.seed)
    claims = _Claims(rows, settings, learned)
    targets, weights = (
        torch.tensor(column.to_numpy(), device=best_device())
        for column in rows.join(scale, ["site", "label"], maintain_order="left").select(
            pl.col("target").cast(pl.Int64),
            # Macro-F1 weighs a site's rare labels as much as its common ones.
            (pl.len().over("site") / pl.len().over("target"))
            .pow(settings.balance)
            .cast(pl.Float32),
        )
    )
    by_site = [np.flatnonzero(rows["site"] == site) for site in rows["site"].unique().sort()]

    def batches(random: np.random.Generator) -> list[Rows]:
        drawn = [
            np.resize(
                random.permutation(site),
                min(max(len(site), settings.least_a_site), settings.most_a_site),
            )
            for site in by_site
        ]
        return shuffled_batches(np.concatenate(drawn), claims.lengths, settings.batch_size, random)

    def loss(batch: Rows) -> torch.Tensor:
        scores, _ = network(claims.batch(batch))
        losses = torch.nn.functional.cross_entropy(scores, targets[batch], reduction="none")
        return (losses * weights[batch]).sum() / weights[batch].sum()

    dev_score = None
    if len(dev):
        score, dev_claims = context.scorer(dev), _Claims(dev, settings, learned)

        def dev_score() -> float:
            return score(_read(network, dev_claims, learned["labels"])[0])

    train(
        network,
        Stage(name, batches, loss, settings.epochs, settings.learning_rate, dev_score, patience=5),
        context,
    )
    return learned | {"weights": weights_of(network)}
