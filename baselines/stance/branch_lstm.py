"""An LSTM along each branch of a reply tree (Kochkina, Liakata and Augenstein 2017)."""

from dataclasses import dataclass

import polars as pl

from seqbench.baselines.linear import likeliest
from seqbench.baselines.model import Answers
from seqbench.baselines.neural.encoder import SMALL_ENCODER
from seqbench.baselines.settings import Amount, Count, Share
from seqbench.baselines.stance.threads import LabelsThreads, parents, thread_features
lazy from seqbench.baselines.neural.training import restored, seeded
lazy from seqbench.baselines.stance.branch_network import Branches, BranchNetwork, fit_branches


@dataclass(frozen=True)
class Settings:
    encoder: str = SMALL_ENCODER
    hidden: Count = 100
    dropout: Share = 0.5
    learning_rate: Amount = 0.001
    batch_size: Count = 64
    epochs: Count = 20
    #: At 1 every label weighs the same in training, which trades accuracy for macro-F1.
    balance: Share = 0.0


class BranchLstm(LabelsThreads[Settings]):
    """Kochkina et al. 2017: an LSTM reads each branch of a thread, a tweet a step."""

    settings_type = Settings

    def _branches(self, rows: pl.DataFrame) -> Branches:
        return Branches(thread_features(rows, self.settings.encoder, self.learned), parents(rows))

    def _network(self) -> BranchNetwork:
        return BranchNetwork(self.settings, self.learned["width"], len(self.learned["labels"]))

    def fit(self, train: pl.DataFrame, dev: pl.DataFrame) -> None:
        own, held, score = self._branches(train), self._branches(dev), self.context.scorer(dev)
        labels = train["label"].unique().sort().to_list()
        self.learned |= {"labels": labels, "width": own.features.shape[1]}
        network = seeded(self._network, self.context.seed)
        self.learned["weights"] = fit_branches(
            network,
            own,
            train["label"].rank("dense").to_numpy().astype(int) - 1,
            lambda: score(likeliest(labels, held.scores(network))),
            self.context,
        )

    def predict(self, inputs: pl.DataFrame) -> Answers:
        network = restored(self._network, self.learned["weights"])
        return likeliest(self.learned["labels"], self._branches(inputs).scores(network))
