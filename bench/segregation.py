"""Times the segregation study beside statsmodels' MixedLM, and checks its intervals' coverage.

The logs are made up. Run: python -m bench.segregation
"""

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import polars as pl
from statsmodels.regression.mixed_linear_model import MixedLM

import seqbench
from seqbench.analyses.segregation.measures import (
    DIFFERENCES,
    EXPOSURE,
    SEGREGATION,
    WITHIN,
    measure,
)
from seqbench.analyses.segregation.simulation import simulate
from seqbench.analyses.segregation.study import FEWEST_READERS
from seqbench.core.progress import track
from seqbench.core.render import Report, render

TRUTHS = {SEGREGATION: "segregation", WITHIN: "within", EXPOSURE: "exposure"}
CELL = ["kind", "channel"]


def timed[T](job: Callable[[], T]) -> tuple[float, T]:
    started = time.process_time()
    result = job()
    return time.process_time() - started, result


def by_mixed_lm(articles: pl.DataFrame) -> float:
    slants, readers = articles["slant"].to_numpy(), articles["reader"].cast(int).to_numpy()
    fitted = MixedLM(slants, np.ones((len(slants), 1)), readers).fit()
    return float(np.sqrt(2 * fitted.cov_re[0, 0]))


def timing(readers: int, scratch: Path) -> list[int | float]:
    made_up, log = simulate(readers), scratch / "log.csv"
    made_up.log().write_csv(log)
    whole, found = timed(lambda: seqbench.analyse("segregation", log, slants=made_up.slants))
    models, _ = timed(lambda: measure(made_up.articles, 0, 0, FEWEST_READERS))
    peer, value = timed(lambda: by_mixed_lm(made_up.articles))
    gap = abs(value - found[SEGREGATION]["value"][0])
    return [readers, 2 * len(made_up.articles), whole, models, peer, peer / whole, gap]


def covered(readers: int, seed: int) -> Iterator[pl.DataFrame]:
    made_up = simulate(readers, seed)
    tables, _ = measure(made_up.articles, 0, 0, FEWEST_READERS)
    for title, column in TRUTHS.items():
        truth = made_up.truth().select(*CELL, truth=column)
        direct = pl.col("truth").filter(channel="direct").first().over("kind")
        less = tables[DIFFERENCES].filter(measure=title.lower())
        for name, rows in {
            title: tables[title].drop_nulls().join(truth, CELL),
            f"{title}, less direct": less.join(truth.with_columns(pl.col("truth") - direct), CELL),
        }.items():
            is_inside = pl.col("truth").is_between("low", "high")
            yield rows.select(measure=pl.lit(name), readers=readers, covered=is_inside)


def coverage(logs: int = 200) -> pl.DataFrame:
    jobs = [(readers, seed) for readers in (70, 500) for seed in range(logs)]
    rows = pl.concat(part for job in track(jobs, "Simulating", len(jobs)) for part in covered(*job))
    return rows.pivot("readers", index="measure", values="covered", aggregate_function="mean")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        rows = [timing(readers, Path(scratch)) for readers in (5000, 50_000)]
    header = ["readers", "visits", "whole study, CPU s", "its 15 models", "one MixedLM"]
    print(render(Report([*header, "times as fast", "gap in segregation"], rows)), end="\n\n")
    table = coverage()
    header = ["share of 95% intervals that cover", *(f"{n} readers" for n in table.columns[1:])]
    print(render(Report(header, table.rows())))


if __name__ == "__main__":
    main()
