"""The network of Augenstein et al. (2016). Its ablations are settings."""

import torch
from torch import Tensor, nn

from seqbench.baselines.neural.layers import mirrored
from seqbench.baselines.neural.words import PADDING
lazy from seqbench.baselines.stance.conditional_lstm import Settings


class _Direction(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.is_conditional = settings.encoding != "independent"
        self.target = nn.LSTM(settings.width, settings.hidden, batch_first=True)
        self.tweet = nn.LSTM(settings.width, settings.hidden, batch_first=True)

    def forward(self, tweet: Tensor, in_tweet: Tensor, target: Tensor, in_target: Tensor) -> Tensor:
        # Targets are short, and only packing gives the cell's state at each one's own end.
        lengths = in_target.sum(1).clamp(min=1).cpu()
        packed = nn.utils.rnn.pack_padded_sequence(target, lengths, True, enforce_sorted=False)
        output, cell = self.target(packed)[1]
        start = (torch.zeros_like(output), cell) if self.is_conditional else None
        last = (in_tweet.sum(1) - 1).clamp(min=0)
        read: Tensor = self.tweet(tweet, start)[0][torch.arange(len(tweet)), last]
        return read if self.is_conditional else torch.cat([output[0], read], -1)


class ConditionalNetwork(nn.Module):
    def __init__(self, settings: Settings, words: int, labels: int) -> None:
        super().__init__()
        self.embed = nn.Embedding(words, settings.width, PADDING)
        self.embed.weight.data *= 0.1
        self.dropout = nn.Dropout(settings.dropout)
        self.rightwards = _Direction(settings)
        self.leftwards = _Direction(settings) if settings.encoding == "bidirectional" else None
        self.decide = nn.Linear(
            settings.hidden * (1 + (settings.encoding != "conditional")), labels
        )

    def forward(self, tweet_words: Tensor, target_words: Tensor) -> Tensor:
        tweet, target = (self.dropout(self.embed(words)) for words in (tweet_words, target_words))
        in_tweet, in_target = tweet_words != PADDING, target_words != PADDING
        states = [self.rightwards(tweet, in_tweet, target, in_target)]
        if self.leftwards is not None:
            tweet, target = mirrored(tweet, in_tweet), mirrored(target, in_target)
            states.append(self.leftwards(tweet, in_tweet, target, in_target))
        scores: Tensor = self.decide(self.dropout(torch.cat(states, -1)))
        return scores
