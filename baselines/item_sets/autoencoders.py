"""The networks of Galke et al. 2018."""

from dataclasses import dataclass
from typing import Literal

from seqbench.baselines.model import Learned
from seqbench.baselines.recs.interactions import Histories
from seqbench.baselines.recs.ranker import Chosen, Scorer, TunedRanker, TunedSettings
from seqbench.baselines.settings import Amount, Count, Share
from seqbench.benchmarks.protocols import protocol_of
from seqbench.benchmarks.task import Task
from seqbench.core.errors import InputError
lazy from seqbench.baselines.item_sets.network import fit_set_network, set_scorer


@dataclass(frozen=True)
class AutoencoderSettings(TunedSettings):
    #: Whether the known items are read, besides the title.
    items: bool = True
    adversarial: bool = False
    #: What fooling the discriminator counts for, where rebuilding the set counts 1.
    #: By default, the better of a weak and a strong pull on practice questions.
    fooling: Amount | None = None
    #: `reconstruction` is the paper's. `hidden` asks for an item that the input lacks.
    loss: Literal["reconstruction", "hidden"] = "reconstruction"
    width: Count = 100
    code: Count = 50
    dropout: Share = 0.2
    batch_size: Count = 500
    learning_rate: Amount = 0.005
    epochs: Count = 60
    patience: Count = 15


@dataclass(frozen=True)
class AdversarialSettings(AutoencoderSettings):
    adversarial: bool = True


@dataclass(frozen=True)
class TitleSettings(AutoencoderSettings):
    items: bool = False


class Autoencoder(TunedRanker[AutoencoderSettings]):
    """Rebuilds a set from a narrow code and the title; what it adds is the recommendation."""

    settings_type, extra = AutoencoderSettings, "torch"

    @classmethod
    def fits(cls, task: Task) -> bool:
        return super().fits(task) and protocol_of(task) == "sets"

    def learn(self, histories: Histories, chosen: Chosen) -> Learned:
        if not self.settings.items and histories.wanted == histories.items:
            raise InputError("Without the items this network needs titles with words in common.")
        return fit_set_network(histories, self.settings, self.context)

    def scorer(self) -> Scorer:
        return set_scorer(self.settings, self.learned)


class AdversarialAutoencoder(Autoencoder):
    """The autoencoder, with a discriminator that pushes its codes towards a Gaussian."""

    settings_type = AdversarialSettings


class TitleNetwork(Autoencoder):
    """The autoencoder's decoder alone, which sees only the title."""

    settings_type, needs = TitleSettings, ("history", "title")
