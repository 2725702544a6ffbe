"""A shared reader, an expert for each source domain, and the ways of mixing them."""

import torch
from torch import Tensor, nn

from seqbench.baselines.neural.readers import Reader, Texts
lazy from seqbench.baselines.transfer.domain_experts import Settings


def reversed_gradient(hidden: Tensor, strength: float) -> Tensor:
    """The same values, whose gradient is turned round and scaled."""
    return hidden.detach() - strength * (hidden - hidden.detach())


class Experts(nn.Module):
    """The last member of the mixture is the shared one."""

    def __init__(self, settings: Settings, domains: int, labels: int) -> None:
        super().__init__()
        self.mixing, hidden = settings.mixing, settings.hidden
        members = 1 + domains * (self.mixing != "none")
        self.readers = nn.ModuleList(Reader(settings) for _ in range(members))
        self.heads = nn.ModuleList(nn.Linear(hidden, labels) for _ in range(members))
        self.query, self.key = (nn.Linear(hidden, hidden, bias=False) for _ in range(2))
        self.classifier = nn.Linear(hidden, domains)
        self.adversary = nn.Linear(hidden, domains + 1)
        #: The logarithms of `tuned-mean`'s weights, which are searched for and not trained.
        self.shares = nn.Parameter(torch.zeros(members))

    def _weights(self, hidden: Tensor) -> Tensor:
        shared = hidden[:, -1]
        if self.mixing == "attention":
            scores = (self.key(hidden) * self.query(shared)[:, None]).sum(-1)
            return Tensor.float(scores / shared.shape[-1] ** 0.5)
        if self.mixing == "domain-classifier":
            # The shared member keeps the share that it has in a mean.
            experts = self.classifier(shared).float().log_softmax(-1).detach()
            own = experts.new_full((len(shared), 1), 1 / experts.shape[1]).log()
            return torch.cat([experts, own], 1)
        return self.shares.detach().expand(len(shared), -1)

    def forward(self, texts: Texts) -> tuple[Tensor, Tensor, Tensor]:
        """Each member's log-chances of the labels, their log-weights, and the shared vectors."""
        hidden = torch.stack([reader(texts) for reader in self.readers], 1)
        scores = torch.stack([head(hidden[:, at]) for at, head in enumerate(self.heads)], 1)
        return scores.float().log_softmax(-1), self._weights(hidden), hidden[:, -1]


def mixed(members: Tensor, weights: Tensor) -> Tensor:
    return (members + weights.log_softmax(-1)[..., None]).logsumexp(1)
