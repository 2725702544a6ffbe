"""`seqbench analyse segregation`."""

import math
from pathlib import Path

import polars as pl

from seqbench.analyses.segregation import simulation
from seqbench.analyses.segregation.articles import articles_read
from seqbench.analyses.segregation.channels import CHANNELS
from seqbench.analyses.segregation.kinds import NEWS, OPINION
from seqbench.analyses.segregation.measures import MEASURES, SEGREGATION, measure
from seqbench.analyses.segregation.reading import read_log, read_slants
from seqbench.core.errors import InputError, counted
from seqbench.core.findings import Findings
from seqbench.core.outputs import check_outputs, write_for_people
from seqbench.core.progress import say
from seqbench.core.tables.reader import Source, is_path
from seqbench.loaders.audiences.outlet_slant import OUTLET_SLANT
from seqbench.loaders.audiences.webtrack import WEBTRACK_SAMPLE
from seqbench.loaders.store import scan_split
lazy from seqbench.analyses.segregation.picture import plot_segregation

ARTICLES = "Articles by channel"
#: Even with this many, a standard deviation is known to a fifth either way at best.
FEWEST_READERS = 50
MOST_SIMULATED = 200_000
_LONG_LOG = 500_000


def _sources(log: Source, slants: Source, simulate: int | None, seed: int) -> tuple[Source, ...]:
    """The log, the slants, and what to call them."""
    if simulate is not None:
        if log is not None or slants is not None:
            raise InputError("--simulate makes up both the log and the slants. Leave them out.")
        if not 0 < simulate <= MOST_SIMULATED or seed < 0:
            raise InputError(f"Simulate 1 to {MOST_SIMULATED:,} readers, from a seed of 0 or more.")
        made_up = simulation.simulate(simulate, seed)
        return made_up.log(), made_up.slants, "A made-up log"
    name = Path(log).name if is_path(log) else "The log"
    if log is None:
        log, name = scan_split(WEBTRACK_SAMPLE, "train"), WEBTRACK_SAMPLE.name
    if slants is None:
        news = scan_split(OUTLET_SLANT, "train").filter("is_news")
        slants = news.select(domain="id", slant="facebook_slant")
    return log, slants, name


def _scale(slants: list[float], centre: float | None, neutral: float | None) -> tuple[float, float]:
    low, high = min(slants), max(slants)
    if not low < (centre or 0) < high:
        raise InputError(
            f"The slants run from {low:g} to {high:g}, not on both sides of {centre or 0:g}. "
            "Give --centre the slant that parts left from right, such as 0.5 for shares."
        )
    return centre or 0, (high - low) / 10 if neutral is None else neutral


def _counts(articles: pl.DataFrame) -> pl.DataFrame:
    found = articles.group_by(pl.col("channel").cast(pl.String)).agg(
        *((pl.col("kind") == kind).sum().alias(kind) for kind in (NEWS, OPINION)),
        share=pl.len() / max(1, len(articles)),
        readers=pl.col("reader").n_unique(),
    )
    every = pl.DataFrame({"channel": CHANNELS})
    return every.join(found, "channel", "left", maintain_order="left").fill_null(0)


def study(
    log: Source = None,
    *,
    slants: Source = None,
    simulate: int | None = None,
    centre: float | None = None,
    neutral: float | None = None,
    gap: float = 300,
    min_articles: int = 10,
    min_readers: int = FEWEST_READERS,
    seed: int = 0,
    output: str | Path | None = None,
    plot: str | Path | None = None,
) -> Findings:
    """The measures of Flaxman, Goel and Rao 2016, from a browsing log and outlets' slants."""
    check_outputs(tables=[output], plot=plot, inputs=[log, slants])
    if not (0 <= gap < math.inf and 0 <= (neutral or 0) < math.inf) or min_readers < 3:
        raise InputError("--gap and --neutral must be 0 or more, and --min-readers 3 or more.")
    log, slants, name = _sources(log, slants, simulate, seed)
    outlets = read_slants(slants)
    centre, neutral = _scale(list(outlets.values()), centre, neutral)
    visits = read_log(log)
    if len(visits) > _LONG_LOG:
        say(f"Finding the articles among {len(visits):,} visits")
    read, notes = articles_read(visits, outlets, gap)
    articles = read.filter(pl.len().over("reader") >= min_articles)
    tables, polarities = measure(articles, centre, neutral, min_readers)
    notes[0] = (
        f"{name}. {notes[0]} {len(polarities):,} of the {read['reader'].n_unique():,} who read an "
        f"article read {min_articles} or more, and are kept."
    )
    if (readers := tables[SEGREGATION]["readers"][0]) < max(min_readers, FEWEST_READERS):
        notes.insert(
            0,
            f"This sample is too small to estimate segregation: it has {counted(readers, 'reader')}"
            f" with enough articles, and needs {max(min_readers, FEWEST_READERS)} or more.",
        )
    if all(tables[title]["value"].is_null().all() for title in MEASURES):
        tables = {}
    else:
        notes += _legend(centre, neutral, min_readers)
    tables = {ARTICLES: _counts(articles if tables else read)} | tables
    if output:
        write_for_people(read.join(polarities, "reader", "left", maintain_order="left"), output)
    if plot:
        plot_segregation(tables[ARTICLES], tables, name, Path(plot))
    return Findings(tables, tuple(notes))


def _legend(centre: float, neutral: float, min_readers: int) -> list[str]:
    return [
        "Segregation is the square root of 2 times the standard deviation of readers' polarities: "
        "the root mean square distance between two readers. Spread within is the standard "
        "deviation of a reader's articles. Exposure is the mean reader's share of partisan "
        f"articles (over {neutral:.3g} from {centre:g}) from the other side than their other ones.",
        f"A value that rests on fewer than {min_readers} readers is undefined: that sample is too "
        "small. Intervals are 95%, not adjusted for their number, and take the slants as exact. "
        "Readers choose their channels, so a difference is not an effect of the channel.",
    ]
