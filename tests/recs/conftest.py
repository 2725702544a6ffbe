"""Made-up logs with planted structure, each as a user's own task."""

import numpy as np
import polars as pl
import pytest

TASTES, ITEMS, DAY = 4, 80, 86_400


def _of_taste(random, taste, count):
    weights = 0.01 + (np.arange(ITEMS) % TASTES == taste)
    return random.choice(ITEMS, count, False, weights / weights.sum())


def _declared(factory, base, rows, columns, more=""):
    folder = factory.mktemp("own")
    pl.DataFrame(rows, columns, orient="row").write_csv(folder / "log.csv")
    name = f"lab/{base.partition('/')[2]}"
    keys = f'name = "{name}"\nbase = "{base}"\ninteractions = "log.csv"\nmade_up = true\n{more}'
    (folder / "task.toml").write_text(keys)
    return folder


@pytest.fixture(scope="session")
def walks(tmp_path_factory, shared_home):
    """Users go round a ring: one step on a phone, and two steps on a television."""
    random, rows = np.random.default_rng(0), []
    for user in range(150):
        item = random.integers(ITEMS)
        for step in range(14):
            device = random.choice(["phone", "tv"])
            item = (item + 1 + (device == "tv")) % ITEMS
            time = 1_700_000_000 + user * DAY + step * 60
            rows.append((f"u{user}", f"i{item}", time, 1 + item % 5, str(device)))
    columns = ["userId", "movieId", "timestamp", "rating", "device"]
    return _declared(tmp_path_factory, "recs/movielens-next", rows, columns)


@pytest.fixture(scope="session")
def domains(tmp_path_factory, shared_home):
    """A user has one taste in both domains, whose items have the same numbers."""
    random, rows = np.random.default_rng(0), []
    for user in range(90):
        for domain, count in (("Book", 16), ("film", 16 if user % 3 else 6)):
            rows += [(str(user), item, domain) for item in _of_taste(random, user % TASTES, count)]
    rows += [("loner", item, "film") for item in range(3)]
    return _declared(tmp_path_factory, "recs/douban-cold-start", rows, ["user", "item", "domain"])


@pytest.fixture(scope="session")
def papers(tmp_path_factory, shared_home):
    """A paper cites within its field, which its title names."""
    random, rows = np.random.default_rng(0), []
    for paper in range(400):
        cited = "; ".join(f"p{item}" for item in _of_taste(random, paper % TASTES, 4))
        rows.append((f"d{paper}", 2000 + paper // 40, f"On field{paper % TASTES}", cited))
    columns = ["DOI", "Year", "Title", "References"]
    return _declared(tmp_path_factory, "papers/vispub-citations", rows, columns)
