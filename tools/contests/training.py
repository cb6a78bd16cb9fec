"""Fits the model of taste, and tests it on contest problems that it has not seen."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from contests.corpus import Published
from tgfast.kernels.numeric.interpreter import Flags, Reals
from tgfast.language.problem import Problem
from tgfast.propose.features import features
from tgfast.propose.known.index import Index
from tgfast.propose.taste import standardised

_FOLDS = 5
_PENALTY = 6.0
_LEAST_OF_A_SIZE = 4
_NEWTON_STEPS = 20
# The first of these that has a problem gives its statement. TongGeometry's cases reach their points
# by detours, and AlphaGeometry2's have no definitions.
_SOURCES = ("english", "examples", "imo_ag_30.txt", "larger_imo_eval.txt", "newclid/usamo.txt")


class Example(NamedTuple):
    name: str  # of the theorem
    source: str  # empty if it was generated
    features: dict[str, float]


def real_examples(corpus: Sequence[Published]) -> Iterator[Example]:
    """Each theorem once, and only if it is built by constructions, as generated ones are."""
    index, seen = Index.shipped(), set()
    for each in (each for source in _SOURCES for each in corpus if each.source == source):
        if each.is_contest and not each.problem.assumptions and each.name not in seen:
            match = index.lookup(each.problem)
            theorem = match.name if match and match.is_same else each.name
            if theorem not in seen and (found := features(each.problem)):
                yield Example(theorem, each.source, found)
                seen |= {each.name, theorem}


def generated_examples(problems: Iterable[Problem]) -> Iterator[Example]:
    return (Example(each.name, "", found) for each in problems if (found := features(each)))


def trained(examples: Sequence[Example]) -> tuple[dict[str, Any], list[str]]:
    """The model, and a report on the folds that were held out in turn."""
    names = list(examples[0].features)
    values = np.array([[each.features[name] for name in names] for each in examples], float)
    is_real = np.array([bool(each.source) for each in examples])
    sizes = values[:, names.index("size")]
    folds = np.array([zlib.crc32(each.name.encode()) % _FOLDS for each in examples])
    scores = np.empty(len(examples))
    for fold in range(_FOLDS):
        seen = folds != fold
        means, deviations, weights = _fitted(values[seen], is_real[seen], sizes[seen])
        scores[~seen] = weights[0] + standardised(values[~seen], means, deviations) @ weights[1:]
    means, deviations, weights = (each.round(4) for each in _fitted(values, is_real, sizes))
    rows = zip(names, means, deviations, weights[1:], strict=True)
    model = {
        "source": "Logistic regression by tools/contests; docs/known.md credits the sets.",
        "bias": weights[0],
        "features": {name: {"mean": m, "deviation": d, "weight": w} for name, m, d, w in rows},
    }
    is_english = np.array([each.source == "english" for each in examples])
    is_matched = _balance(is_real, sizes) > 0
    report = [
        f"Taste: {is_real.sum()} real and {(~is_real).sum()} generated problems, of which "
        f"{(is_real & is_matched).sum()} and {(~is_real & is_matched).sum()} share their sizes.",
        f"AUC on held-out problems: {_auc(scores, is_real, 0 * sizes):.3f}",
        f"  among problems of one size: {_auc(scores, is_real, sizes):.3f}",
        f"  of size alone: {_auc(sizes, is_real, 0 * sizes):.3f}",
        "  of English against formal real problems of one size, where 0.5 shows no dialect: "
        f"{_auc(scores[is_real], is_english[is_real], sizes[is_real]):.3f}",
    ]
    return model, report


def _balance(is_real: Flags, sizes: Reals) -> Reals:
    """Weights under which each size is as often real as generated, so that size tells nothing."""
    weights = np.zeros(len(sizes))
    for size in np.unique(sizes):
        real, generated = (sizes == size) & is_real, (sizes == size) & ~is_real
        if (fewer := min(real.sum(), generated.sum())) >= _LEAST_OF_A_SIZE:
            weights[real], weights[generated] = fewer / real.sum(), fewer / generated.sum()
    return weights


def _fitted(values: Reals, is_real: Flags, sizes: Reals) -> tuple[Reals, Reals, Reals]:
    """The features' means and deviations, and the weights after the bias."""
    balance = _balance(is_real, sizes)
    means = np.average(values, 0, balance)
    deviations = np.sqrt(np.average((values - means) ** 2, 0, balance)) + 1e-3
    inputs = np.column_stack([np.ones(len(values)), standardised(values, means, deviations)])
    weights, penalty = np.zeros(inputs.shape[1]), _PENALTY * np.eye(inputs.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        slope = inputs.T @ (balance * (chances - is_real)) + penalty @ weights
        curvature = (inputs.T * balance * chances * (1 - chances)) @ inputs + penalty
        weights -= np.linalg.solve(curvature, slope)
    return means, deviations, weights


def _auc(scores: Reals, is_first: Flags, groups: Reals) -> float:
    """How often one of the first kind outscores one of the other kind from its own group.
    Each of the first kind counts the same."""
    wins = (np.sign(scores[is_first, None] - scores[~is_first]) + 1) / 2
    is_paired = groups[is_first, None] == groups[~is_first]
    rows = is_paired.sum(axis=1) >= _LEAST_OF_A_SIZE
    return float(np.mean((wins * is_paired)[rows].sum(axis=1) / is_paired[rows].sum(axis=1)))
