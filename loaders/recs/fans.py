"""How unlike two items are where no genres are known: by the users who like them."""

import numpy as np
import numpy.typing as npt
import polars as pl

type Fans = npt.NDArray[np.uint64]
type Codes = npt.NDArray[np.integer]

MOST_FANS = 4096
_WORDS_AT_ONCE = 2_000_000


def fans_of(user: Codes, item: Codes, items: int) -> Fans:
    """A bit for each of the first users, in a row for each item, and a last row of zeros."""
    user, item = user[user < MOST_FANS].astype(np.uint64), item[user < MOST_FANS]
    fans = np.zeros((items + 1, int(user.max(initial=0)) // 64 + 1), np.uint64)
    np.bitwise_or.at(fans, (item, user // 64), np.uint64(1) << user % 64)
    return fans


def mean_distances(fans: Fans, lists: Codes) -> npt.NDArray[np.float64]:
    """The mean Jaccard distance within each row of `lists`, in which -1 fills up.

    Items that have no fans share none. It is NaN for a list of one.
    """
    left, right = np.triu_indices(lists.shape[1], 1)
    size, counts = max(1, _WORDS_AT_ONCE // max(1, len(left) * fans.shape[1])), _bits(fans)
    means = []
    for part in np.split(lists, range(size, len(lists), size)):
        a, b = part[:, left], part[:, right]
        shared, real = _bits(fans[a] & fans[b]), (a >= 0) & (b >= 0)
        distances = (1 - shared / (counts[a] + counts[b] - shared).clip(1)) * real
        divisors = np.where(real.any(1), real.sum(1), np.nan)
        means.append(distances.sum(1) / divisors)
    return np.concatenate(means)


def _bits(words: Fans) -> npt.NDArray[np.int64]:
    return np.asarray(np.bitwise_count(words).sum(-1, np.int64))


def profile_distances(profiles: pl.Series, lists: pl.Series, most: int) -> pl.Series:
    """`mean_distances` of the first `most` items of `lists`, among the users of `profiles`."""
    names = pl.Enum(profiles.explode().unique().sort())
    user = np.repeat(np.arange(len(profiles)), profiles.list.len().to_numpy())
    item = profiles.explode().cast(names).to_physical().to_numpy()
    codes = lists.cast(pl.List(names)).to_physical().cast(pl.List(pl.Int64))
    padded = codes.list.gather(list(range(most)), null_on_oob=True).explode().fill_null(-1)
    fans = fans_of(user, item, len(names.categories))
    return pl.Series(mean_distances(fans, padded.to_numpy().reshape(-1, most)), nan_to_null=True)
