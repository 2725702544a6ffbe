"""Student's t distribution. Importing SciPy's would take longer than scoring most files."""

import math
from functools import lru_cache

import numpy as np

CONFIDENCE = 0.95
_STEPS = 512
_SIMPSON = np.array([1, *[4, 2] * (_STEPS // 2 - 1), 4, 1]) / (3 * _STEPS)
# Beyond this the distribution is normal to six decimals, and `lgamma` starts to lose digits.
_MOST_FREEDOM = 1e6


def two_sided_p(t: float, freedom: float) -> float:
    """With t = sqrt(freedom) tan(angle), the density is a power of cos(angle)."""
    freedom = min(freedom, _MOST_FREEDOM)
    start = math.atan(abs(t) / math.sqrt(freedom))
    end = min(math.pi / 2, start + 12 / math.sqrt(freedom))
    area = np.cos(np.linspace(start, end, _STEPS + 1)) ** (freedom - 1) @ _SIMPSON * (end - start)
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2))
    return min(1.0, 2 * scale * float(area) / math.sqrt(math.pi))


@lru_cache(maxsize=1024)
def critical_t(freedom: float) -> float:
    low, high = 1.9, 13.0
    for _ in range(36):
        middle = (low + high) / 2
        low, high = (
            (middle, high) if two_sided_p(middle, freedom) > 1 - CONFIDENCE else (low, middle)
        )
    return high
