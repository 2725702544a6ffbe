"""The retweet network's picture."""

from pathlib import Path

import igraph
import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D

from seqbench.analyses.retweets.reading import AGAINST, FAVOR
from seqbench.benchmarks.arrays import Ints
from seqbench.core.figures import FAINT, INK, drawing, shortened

_MOST_ACCOUNTS, _MOST_EDGES = 2500, 30_000
# Not red and blue, which would suggest parties.
_CAMPS = (INK, "#d9730d", "#7a4fa3", "#17a2b8", "#8c564b", "#e377c2", "#9a9a00", "#333333")
_STANCES = {FAVOR: "#1a9850", AGAINST: "#c51b7d"}


def _core(graph: igraph.Graph, camps: Ints) -> igraph.Graph:
    """The same share of each camp, its best connected accounts, as far as they hang together."""
    graph = graph.copy()
    graph.vs["number"], degrees = range(graph.vcount()), np.array(graph.degree())
    order, share = np.argsort(-degrees, kind="stable"), _MOST_ACCOUNTS / graph.vcount()
    in_order = camps[order]
    members = [order.compress(in_order == camp) for camp in range(camps.max() + 1)]
    kept = np.concatenate([own[: int(np.ceil(share * len(own)))] for own in members])
    core = graph.induced_subgraph(np.sort(kept).tolist())
    parts = core.connected_components()
    sizes = np.array(parts.sizes())[parts.membership]
    return core.induced_subgraph(np.flatnonzero(sizes >= sizes.max() / 10).tolist())


def _network(axes: Axes, graph: igraph.Graph, camps: Ints, edges: pl.DataFrame) -> None:
    core = _core(graph, camps)
    shown = np.array(core.vs["number"])
    # The layout is not told the camps: any gap between them comes from the ties.
    places = np.zeros((graph.vcount(), 2))
    places[shown] = core.layout_fruchterman_reingold(niter=300, grid=False).coords
    edges = edges.filter(pl.all_horizontal(pl.col("from", "to").is_in(shown.tolist())))
    edges = edges.sample(min(len(edges), _MOST_EDGES), shuffle=True, seed=0)
    lines = LineCollection(
        list(places[edges.select("from", "to").to_numpy()]),
        colors=[_STANCES.get(stance, FAINT) for stance in edges["stance"]],
        linewidths=0.5,
        alpha=float(np.clip(20 / max(1, len(edges)) ** 0.5, 0.08, 0.7)),
        rasterized=True,
    )
    axes.add_collection(lines)
    degrees = np.array(graph.degree())[shown]
    sizes = np.clip(3000 / len(shown), 3, 25) + 120 * degrees / degrees.max()
    colours = [_CAMPS[camp] for camp in camps[shown]]
    x, y = places[shown].T
    axes.scatter(x, y, sizes, c=colours, edgecolors="white", linewidths=0.2, zorder=2)
    keys = [
        Line2D([], [], color=colour, marker="o", linestyle="", label=f"camp {camp}: {size:,}")
        for camp, (colour, size) in enumerate(zip(_CAMPS, np.bincount(camps), strict=False), 1)
    ]
    if edges["stance"].count():
        stances = _STANCES | {"other": FAINT}
        keys += [Line2D([], [], color=colour, label=name) for name, colour in stances.items()]
    axes.legend(handles=keys, frameon=False, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=5)
    axes.set_axis_off()
    axes.set_aspect("equal", "datalim")
    if len(shown) < graph.vcount():
        axes.set_title(f"The {len(shown):,} best connected of {graph.vcount():,} accounts")


def _distances(axes: Axes, table: pl.DataFrame) -> None:
    names = table["measure"].str.replace(r"^(\w+ \w+ \w+ |random walk )", "$1\n")
    axes.plot(table["value"], names, "o", color="black", label="this network")
    if "shuffled" in table:
        axes.hlines(names, table["lowest"], table["highest"], color=FAINT)
        axes.plot(table["shuffled"], names, "x", color=FAINT, label="ties shuffled (range)")
    axes.axvline(0, color=FAINT, linewidth=0.5)
    axes.set(title="How far apart the camps are", ylim=(len(table) - 0.5, -0.5))
    axes.legend(frameon=False, loc="upper center", bbox_to_anchor=(0.5, -0.05))


def plot_network(
    graph: igraph.Graph,
    camps: Ints,
    edges: pl.DataFrame,
    distances: pl.DataFrame,
    name: str,
    path: Path,
) -> None:
    with drawing(path, shortened(name, 80)) as figure:
        figure.set_size_inches(12, 7)
        left, right = figure.subplots(1, 2, width_ratios=(3, 1))
        _network(left, graph, camps, edges)
        _distances(right, distances)
