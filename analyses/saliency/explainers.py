"""Captum's explainers, each giving every word of a text a weight for every label."""

import math
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import torch
from captum import attr
from captum._utils.models.linear_model import SkLearnRidge
from torch import Tensor

from seqbench.analyses.saliency.classifiers import Texts
from seqbench.analyses.saliency.networks import Classifier
from seqbench.baselines.neural.device import draws_from
from seqbench.benchmarks.arrays import Floats, Ints
from seqbench.core.progress import track

#: From word vectors (text, word, width) and labels (text, any) to weights (text, label, word).
type Explainer = Callable[[Classifier, Tensor, Tensor], Tensor]

SHAPLEY_ORDERS, LIME_SAMPLES = 25, 100
_LIME_KERNEL = 0.25


def _gradient(
    method: Any, pooling: str, network: Classifier, vectors: Tensor, labels: Tensor
) -> Tensor:
    explain = partial(method(network).attribute, vectors.clone().requires_grad_())
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # about its own hooks
        weights = torch.stack([explain(target=label) for label in labels.T], 1).detach()
    return weights.mean(-1) if pooling == "mean" else weights.square().sum(-1).sqrt()


def _with_words(network: Classifier, kept: Tensor, vectors: Tensor) -> Tensor:
    """Perturbations switch whole words off, by making their vectors zero."""
    logits: Tensor = network(vectors * kept[..., None])
    return logits


def _perturbation(
    method: Any, options: dict[str, Any], network: Classifier, vectors: Tensor, labels: Tensor
) -> Tensor:
    """Without a target, one set of perturbations explains all labels."""
    texts, words, _ = vectors.shape
    weights: Tensor = method(partial(_with_words, network)).attribute(
        vectors.new_ones(texts, words),
        additional_forward_args=(vectors,),
        **options,
    )
    return weights.view(texts, -1, words).take_along_dim(labels[..., None], 1)


def _lime(network: Classifier, vectors: Tensor, labels: Tensor) -> Tensor:
    """Ridge regression with a kernel over the share of words kept, as in LIME for text."""
    words = vectors.shape[1]

    def samples(*_: Any, **__: Any) -> Iterator[Tensor]:
        kept = torch.rand(LIME_SAMPLES, 1, words) < torch.rand(LIME_SAMPLES, 1, 1)
        yield from kept.to(vectors)

    def likeness(_: Tensor, __: Tensor, kept: Tensor, **___: Any) -> float:
        return math.exp(-(((1 - math.sqrt(kept.sum().item() / words)) / _LIME_KERNEL) ** 2) / 2)

    def explained(text: Tensor, label: int) -> Tensor:
        lime = attr.LimeBase(
            lambda kept: _with_words(network, kept, text),
            SkLearnRidge(alpha=1.0),
            likeness,
            samples,
            perturb_interpretable_space=True,
            from_interp_rep_transform=lambda kept, *_, **__: kept,
            to_interp_rep_transform=None,
        )
        batching = {"n_samples": LIME_SAMPLES, "perturbations_per_eval": LIME_SAMPLES}
        weights: Tensor = lime.attribute(vectors.new_ones(1, words), label, **batching)
        return weights[0]

    pairs = zip(vectors, labels.tolist(), strict=True)
    return torch.stack([torch.stack([explained(text, k) for k in own]) for text, own in pairs])


def _random(network: Classifier, vectors: Tensor, labels: Tensor) -> Tensor:
    return torch.rand(*labels.shape, vectors.shape[1])


_GRADIENTS = {
    "saliency": attr.Saliency,
    "input-x-gradient": attr.InputXGradient,
    "guided-backprop": attr.GuidedBackprop,
}
EXPLAINERS: dict[str, Explainer] = {
    **{
        f"{name}-{pooling}": partial(_gradient, method, pooling)
        for name, method in _GRADIENTS.items()
        for pooling in ("mean", "l2")
    },
    "occlusion": partial(_perturbation, attr.Occlusion, {"sliding_window_shapes": (1,)}),
    "shapley": partial(_perturbation, attr.ShapleyValueSampling, {"n_samples": SHAPLEY_ORDERS}),
    "lime": _lime,
    "random": _random,
}


def explained(name: str, network: Classifier, texts: Texts, labels: Ints, seed: int) -> Floats:
    """Weights by text, by each of its `labels`, and by word. Past a text's end they are 0."""
    weights, batches = np.zeros((*labels.shape, texts.words.shape[1])), texts.batches()
    with draws_from(seed):
        for rows in track(batches, f"Explaining with {name}", len(batches)):
            vectors = texts.vectors(network, rows).detach()
            asked = torch.tensor(labels[rows], device=vectors.device)
            weights[rows, :, : vectors.shape[1]] = EXPLAINERS[name](network, vectors, asked).cpu()
    return weights
