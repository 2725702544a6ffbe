"""Made-up browsing logs with known segregation, spread within readers and exposure."""

from dataclasses import dataclass

import numpy as np
import polars as pl

#: The share of articles, and the standard deviations between readers and within them.
PLANTED = pl.DataFrame(
    [
        ("news", "direct", 0.45, 0.16, 0.16),
        ("news", "social", 0.12, 0.20, 0.20),
        ("news", "search", 0.12, 0.18, 0.22),
        ("news", "aggregator", 0.07, 0.10, 0.24),
        ("opinion", "direct", 0.10, 0.20, 0.14),
        ("opinion", "social", 0.06, 0.26, 0.18),
        ("opinion", "search", 0.05, 0.28, 0.20),
        ("opinion", "aggregator", 0.03, 0.14, 0.22),
    ],
    ["kind", "channel", "share", "between", "within"],
    orient="row",
)
_ORIGINS = {
    "social": "https://www.facebook.com/",
    "search": "https://www.google.com/search",
    "aggregator": "https://news.google.com/",
}
#: Outlets lie this close together, so that a slant drawn from a normal curve has one.
_STEP, _OUTLETS_A_SIDE = 0.01, 200
_FEWEST_ARTICLES = 10


@dataclass(frozen=True)
class Simulation:
    #: A row for each article, with what was planted and the page that led to it.
    articles: pl.DataFrame
    slants: pl.DataFrame

    def log(self, referrers: bool = False) -> pl.DataFrame:
        """With referrers, or else with a visit of its own to each page that led to an article."""
        if referrers:
            return self.articles.select("reader", "url", referrer="origin")
        leads = self.articles.select("reader", url="origin", time=pl.col("time") - 20)
        return pl.concat([leads, self.articles.select(leads.columns)])

    def truth(self) -> pl.DataFrame:
        """By kind and channel. The exposure is that with no neutral band."""
        between, variance = pl.col("between"), pl.col("within") ** 2
        # An article and the sum of its reader's others are jointly normal, and Sheppard's formula
        # gives the chance that their signs differ.
        others = between.sum().over("reader") - between
        noise = variance.sum().over("reader") - variance
        correlation = between * others / ((between**2 + variance) * (others**2 + noise)).sqrt()
        exposure = (
            self.articles.with_columns(exposure=correlation.arccos() / np.pi)
            .group_by("kind", "channel", "reader")
            .agg(pl.mean("exposure"))
            .group_by("kind", "channel")
            .agg(pl.mean("exposure"))
        )
        planted = PLANTED.select("kind", "channel", "within", segregation=2**0.5 * between)
        return planted.join(exposure, ["kind", "channel"], maintain_order="left")


def _domain(step: pl.Expr) -> pl.Expr:
    return pl.format("outlet{}.example", step + _OUTLETS_A_SIDE)


def simulate(readers: int, seed: int = 0) -> Simulation:
    """Readers have 10 articles or more, 40 on average, and one leaning that channels scale."""
    random = np.random.default_rng(seed)
    counts = _FEWEST_ARTICLES - 1 + random.geometric(1 / 31, readers)
    reader = np.repeat(np.arange(readers), counts)
    cells = PLANTED[random.choice(len(PLANTED), len(reader), p=PLANTED["share"].to_numpy())]
    slant = random.normal(cells["between"] * random.normal(size=readers)[reader], cells["within"])
    # Outlets lie half a step off 0, so that none is at the centre.
    steps = np.floor(slant / _STEP).clip(-_OUTLETS_A_SIDE, _OUTLETS_A_SIDE - 1).astype(int)
    site, number = "https://www." + _domain(pl.lit(pl.Series(steps))), pl.int_range(pl.len())
    articles = cells.with_columns(
        reader=pl.Series(reader).cast(pl.String),
        slant=(steps + 0.5) * _STEP,
        time=1_700_000_000 + 600 * number,
        url=pl.format("{}/{}/made-up-{}", site, "kind", number),
        origin=pl.col("channel").replace_strict(_ORIGINS, default=site),
    )
    step = pl.int_range(-_OUTLETS_A_SIDE, _OUTLETS_A_SIDE)
    return Simulation(articles, pl.select(domain=_domain(step), slant=(step + 0.5) * _STEP))
