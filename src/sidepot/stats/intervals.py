"""Confidence intervals."""

import math
from statistics import NormalDist


def half_width(variance_of_mean: float, samples: int, alpha: float = 0.05) -> float:
    """By Student's t. Infinite for a single sample."""
    return student_t(1 - alpha / 2, samples - 1) * math.sqrt(max(variance_of_mean, 0)) if samples > 1 else math.inf


def student_t(probability: float, freedom: int) -> float:
    """The quantile: in closed form for one and two degrees of freedom, and by the Cornish-Fisher series for more."""
    if freedom == 1:
        return math.tan(math.pi * (probability - 0.5))
    if freedom == 2:
        return (2 * probability - 1) / math.sqrt(2 * probability * (1 - probability))
    z = NormalDist().inv_cdf(probability)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))
