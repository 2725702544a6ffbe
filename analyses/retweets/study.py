"""`seqbench analyse retweets`."""

from pathlib import Path

import numpy as np
import polars as pl
lazy import igraph
lazy from scipy.optimize import linear_sum_assignment

from seqbench.analyses.retweets.reading import read_groups, read_retweets
from seqbench.analyses.retweets.stances import edges_of, stance_by_camp, stance_gap, with_stances
from seqbench.core.errors import InputError, counted
from seqbench.core.extras import require_extra
from seqbench.core.findings import Findings
from seqbench.core.outputs import check_outputs, write_for_people
from seqbench.core.progress import say
from seqbench.core.tables.reader import Source, is_path
from seqbench.loaders.audiences.political_retweets import POLITICAL_RETWEETS
from seqbench.loaders.store import scan_split
lazy from seqbench.analyses.retweets.camps import find_camps, seeded_igraph
lazy from seqbench.analyses.retweets.distance import distances
lazy from seqbench.analyses.retweets.picture import plot_network

CAMPS, DISTANCE, STANCE, GAP = "Camps", "How far apart", "Stance of edges by camp", "Stance gap"
AGREEMENT = "Agreement with the known groups"
MOST_CAMPS, FEWEST_ACCOUNTS, MOST_EDGES, MOST_SHUFFLES = 8, 10, 5_000_000, 1000
_ENDS = {"retweeter": "from", "author": "to"}


def _largest_part(edges: pl.DataFrame, names: pl.Series) -> tuple[igraph.Graph, pl.Series]:
    """Two accounts are tied if either retweeted the other, however often."""
    if len(edges) > MOST_EDGES:
        raise InputError(
            f"The network has {len(edges):,} edges, and the limit is {MOST_EDGES:,}. "
            "Thin it with --min-retweets."
        )
    ends = edges.select(pl.col(*_ENDS).cast(pl.Enum(names)).to_physical().cast(pl.Int64))
    graph = igraph.Graph(len(names), ends.rows(), vertex_attrs={"row": range(len(names))})
    largest = graph.simplify().connected_components().giant() if len(names) else graph
    if largest.vcount() < FEWEST_ACCOUNTS:
        raise InputError(
            f"At most {counted(largest.vcount(), 'account')} hang together by retweets. Finding "
            f"camps needs {FEWEST_ACCOUNTS} or more."
        )
    return largest, names.gather(largest.vs["row"])


def _placed(edges: pl.DataFrame, accounts: pl.DataFrame) -> pl.DataFrame:
    """With the camp and the number in the graph of each end; null outside the largest part."""
    for end, number in _ENDS.items():
        own = accounts.with_row_index(number).rename({"account": end, "camp": f"{end}_camp"})
        edges = edges.join(own, end, "left", maintain_order="left")
    return edges


def _with_counts(names: pl.Series, camps: pl.DataFrame, edges: pl.DataFrame) -> pl.DataFrame:
    accounts = names.to_frame().join(camps, "account", "left", maintain_order="left")
    for end, count in (("retweeter", "retweets"), ("author", "retweeted")):
        own = edges.group_by(account=end).agg(pl.sum("retweets").alias(count))
        accounts = accounts.join(own, "account", "left", maintain_order="left")
    return accounts.with_columns(pl.col("retweets", "retweeted").fill_null(0))


def _camps_table(accounts: pl.DataFrame, edges: pl.DataFrame) -> pl.DataFrame:
    most = pl.col("account").sort_by("retweeted", descending=True, maintain_order=True).head(3)
    members = accounts.drop_nulls("camp").group_by("camp")
    sent = edges.group_by(camp="retweeter_camp").agg(
        pl.len().alias("edges"),
        (pl.col("author_camp") != pl.col("retweeter_camp")).mean().alias("to other camps"),
    )
    return (
        members.agg(pl.len().alias("accounts"), most.str.join(", ").alias("most retweeted"))
        .join(sent, "camp", "left")
        .select(pl.exclude("most retweeted"), "most retweeted")
        .sort("camp")
    )


def _agreement(camps: pl.DataFrame, groups: pl.DataFrame) -> pl.DataFrame:
    """Each camp is matched to one group, so that as many accounts agree as can."""
    both = camps.join(groups, "account")
    if both.is_empty():
        raise InputError("The table of groups names no account of the network's largest part.")
    camp, group = (both[name].rank("dense").to_numpy() - 1 for name in ("camp", "group"))
    counts = np.zeros((camp.max() + 1, group.max() + 1))
    np.add.at(counts, (camp, group), 1)
    agree = counts[linear_sum_assignment(counts, maximize=True)].sum()
    shares = {"agree": agree / len(both), "largest group": counts.sum(0).max() / len(both)}
    return pl.DataFrame({"accounts": len(both)} | shares)


def study(
    retweets: Source = None,
    *,
    stance_model: str | Path | None = None,
    target: str | None = None,
    groups: Source = None,
    camps: int = 2,
    min_retweets: int = 1,
    shuffles: int = 5,
    seed: int = 0,
    output: str | Path | None = None,
    edges: str | Path | None = None,
    plot: str | Path | None = None,
) -> Findings:
    """Finds the camps of a retweet network, and measures how far apart they are."""
    require_extra("studies", "The retweets study")
    check_outputs(tables=[output, edges], plot=plot, inputs=[retweets, groups])
    if not (2 <= camps <= MOST_CAMPS and 0 <= shuffles <= MOST_SHUFFLES and seed >= 0):
        raise InputError(
            f"Ask for 2 to {MOST_CAMPS} camps, 0 to {MOST_SHUFFLES:,} shuffles and a seed of 0 or "
            "more."
        )
    name, caveats = Path(retweets).name if is_path(retweets) else "The retweets", []
    if retweets is None:
        name, retweets = POLITICAL_RETWEETS.name, scan_split(POLITICAL_RETWEETS, "train")
        groups = scan_split(POLITICAL_RETWEETS, "accounts") if groups is None else groups
        caveats = [f"{POLITICAL_RETWEETS.notes[1]} Nor is it documented which end retweeted."]
    rows, known = read_retweets(retweets), None if groups is None else read_groups(groups)
    shared = rows.filter(pl.col("retweeter") != pl.col("author"))
    labelled, stance_note = with_stances(shared, stance_model, target)
    pairs = edges_of(labelled).filter(pl.col("retweets") >= min_retweets)
    names = pl.concat([pairs["retweeter"], pairs["author"]]).unique().sort().alias("account")
    graph, connected = _largest_part(pairs, names)
    say(f"Finding camps among {counted(graph.vcount(), 'account')}")
    with seeded_igraph(seed):
        dice = np.random.default_rng(seed)
        found = find_camps(graph, camps, dice)
        members = connected.to_frame().with_columns(camp=pl.Series(found + 1))
        pairs, accounts = _placed(pairs, members), _with_counts(names, members, pairs)
        agreement = {} if known is None else {AGREEMENT: _agreement(members, known)}
        apart = distances(graph, found, camps, shuffles, dice)
        if plot:
            plot_network(graph, found, pairs, apart, name, Path(plot))
    tables = {CAMPS: _camps_table(accounts, pairs), DISTANCE: apart}
    if len(by_camp := stance_by_camp(pairs)):
        columns = dict.fromkeys(("camp 1 less camp 2", "low", "high"), pl.Float64)
        tables |= {STANCE: by_camp, GAP: pl.DataFrame([stance_gap(pairs)], columns, orient="row")}
        stance_note += " The gap counts FAVOR as 1 and AGAINST as -1. Stance did not shape camps."
    for table, path in ((accounts, output), (pairs.drop(_ENDS.values()), edges)):
        if path:
            write_for_people(table, path)
    size = (
        f"{name}: {counted(len(pairs), 'edge')} between {counted(len(names), 'account')}, of whom "
        f"{graph.vcount():,} hang together and have a camp. Left out: "
        f"{counted(len(rows) - len(shared), 'row')} that retweet no one else."
    )
    return Findings(tables | agreement, (size, _verdict(apart, shuffles), stance_note, *caveats))


def _verdict(apart: pl.DataFrame, shuffles: int) -> str:
    if not shuffles:
        return "Any sparse network splits into camps. Without --shuffles these may be chance."
    modularity = apart.row(0, named=True)
    # The range of a few shuffles is narrow, and is passed by chance once in as many and one.
    margin = max(0.02, modularity["highest"] - modularity["lowest"])
    is_clear = modularity["value"] > modularity["highest"] + margin
    return (
        f"The camps are {'' if is_clear else 'not '}clearly further apart, by modularity, than "
        f"those found in {counted(shuffles, 'network')} with shuffled ties, in which each account "
        "keeps its number of ties. Walks and steps are between camps 1 and 2."
    )
