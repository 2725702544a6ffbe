"""The autoencoder of item sets, and its losses."""

from dataclasses import replace
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, softplus

from seqbench.baselines.item_sets.autoencoders import AutoencoderSettings
from seqbench.baselines.model import Context, Learned
from seqbench.baselines.neural.device import best_device
from seqbench.baselines.neural.training import Stage, restored
from seqbench.baselines.recs.interactions import Histories
from seqbench.baselines.recs.ranker import Scorer
from seqbench.baselines.recs.refitting import fitted_weights
from seqbench.benchmarks.arrays import Ints, sums
from seqbench.benchmarks.item_lists import Matrix

#: In an epoch, however few the documents are.
_FEWEST_STEPS = 12
#: A strong pull blanks the code, which helps only where the known items mislead.
_PULLS = (0.01, 1.0)


def _after_first_layer(settings: AutoencoderSettings, outputs: int) -> nn.Sequential:
    width, dropout = settings.width, nn.Dropout(settings.dropout)
    hidden = (nn.ReLU(), dropout, nn.Linear(width, width), nn.ReLU(), dropout)
    return nn.Sequential(*hidden, nn.Linear(width, outputs))


class SetNetwork(nn.Module):
    def __init__(self, settings: AutoencoderSettings, wanted: int, rarity: Matrix) -> None:
        """`rarity` weighs the catalogue's items and words: 1 for an item, and a word's IDF."""
        super().__init__()
        self.settings, self.rarity, width = settings, rarity, settings.width
        # The first layers of the encoder and of the title, as sums over the few inputs that are on.
        self.first = nn.EmbeddingBag(len(rarity), width, mode="sum", include_last_offset=True)
        # An item's input is a share of its set. With small weights the code would long stay blank.
        nn.init.normal_(self.first.weight[wanted:], std=0.1)
        self.encoder = _after_first_layer(settings, settings.code)
        self.from_code = nn.Linear(settings.code, width)
        self.decoder = _after_first_layer(settings, wanted)
        self.critic = nn.Sequential(
            nn.Linear(settings.code, width), _after_first_layer(settings, 1)
        )

    def _read(self, sets: Histories, norm: int) -> Tensor:
        weights = self.rarity[sets.item]
        weights = weights / sums(sets.user, weights**norm)[sets.user] ** (1 / norm)
        parts = (sets.item.astype(np.int64), sets.starts, weights.astype(np.float32))
        read: Tensor = self.first(*(torch.tensor(part, device=best_device()) for part in parts))
        return read

    def forward(self, sets: Histories) -> tuple[Tensor, Tensor]:
        """The scores, and the code."""
        code = self.encoder(self._read(sets.where(sets.is_wanted), 1)) * self.settings.items
        title = self._read(sets.where(~sets.is_wanted), 2)
        return self.decoder(self.from_code(code) + title).float(), code

    def adversarial_loss(self, code: Tensor) -> Tensor:
        """The critic learns to tell codes from noise, and only the encoder learns to fool it."""
        real, fake = self.critic(torch.randn_like(code)), self.critic(code.detach())
        frozen = {name: weights.detach() for name, weights in self.critic.named_parameters()}
        fooled = torch.func.functional_call(self.critic, frozen, code)
        return (
            softplus(-real) + softplus(fake) + (self.settings.fooling or 0) * softplus(-fooled)
        ).mean()


def _loss(network: SetNetwork, histories: Histories, rows: Ints) -> Tensor:
    sets, device = histories[rows], best_device()
    if network.settings.loss == "hidden":
        sizes = np.bincount(sets.user[sets.is_wanted])
        back = (torch.rand(len(sets)).numpy() * sizes).astype(int) % sizes
        hidden = sets.is_wanted & (sets.age == back[sets.user])
        shown = sets.where(~hidden)
        scores, code = network(shown)
        barred = shown.without_seen(np.zeros(scores.shape, np.float32)).clip(-1e4)
        answers = torch.tensor(sets.item[hidden], dtype=torch.long, device=device)
        loss = cross_entropy(scores + torch.tensor(barred, device=device), answers)
    else:
        scores, code = network(sets)
        whole = torch.tensor(sets.matrix(unliked=1)[:, : sets.wanted].toarray(), device=device)
        loss = binary_cross_entropy_with_logits(scores, whole, reduction="sum") / len(sets)
    return loss + network.adversarial_loss(code) if network.settings.adversarial else loss


def _stage(network: SetNetwork, histories: Histories) -> Stage[Ints]:
    settings, rows = network.settings, np.unique(histories.user[histories.is_wanted])
    count = max(-(-len(rows) // settings.batch_size), min(len(rows), _FEWEST_STEPS))
    # Each item starts at its own frequency, which the first epochs would otherwise go to learn.
    shares = (histories.counts() + 0.5) / (len(rows) + 1)
    bias = list(network.decoder.parameters())[-1]
    bias.data.copy_(torch.tensor(np.log(shares / (1 - shares).clip(1e-3))))
    return Stage(
        "autoencoder",
        batches=lambda random: np.array_split(random.permutation(rows), count),
        loss=partial(_loss, network, histories),
        epochs=settings.epochs,
        learning_rate=settings.learning_rate,
        patience=settings.patience,
    )


def _scorer(network: SetNetwork) -> Scorer:
    @torch.inference_mode()
    def scores(sets: Histories) -> Matrix:
        return np.array(network(sets)[0].cpu().numpy())

    return scores


def fit_set_network(
    histories: Histories, settings: AutoencoderSettings, context: Context
) -> Learned:
    documents = np.bincount(histories.item, minlength=histories.items)
    rarity = np.log((len(histories) + 1) / (documents + 1)) + 1
    rarity[: histories.wanted] = 1
    is_open = settings.adversarial and settings.fooling is None
    tried = [replace(settings, fooling=pull) for pull in _PULLS] if is_open else [settings]
    builds = [partial(SetNetwork, each, histories.wanted, rarity) for each in tried]
    weights = fitted_weights(builds, _stage, _scorer, histories, context, settings.tune)
    return {"rarity": rarity, "weights": weights}


def set_scorer(settings: AutoencoderSettings, learned: Learned) -> Scorer:
    build = partial(SetNetwork, settings, learned["wanted"], learned["rarity"])
    return _scorer(restored(build, learned["weights"]))
