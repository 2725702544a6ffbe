"""What the stack knows of an item besides its rankers' scores: how it is used, and what it is."""

import numpy as np
import polars as pl
lazy from scipy import sparse

from seqbench.baselines.model import Learned
from seqbench.baselines.next_item.trending import recent_counts
from seqbench.baselines.recs.interactions import Histories, as_learned, as_shares, as_sparse
from seqbench.baselines.recs.profiles import words_in
from seqbench.benchmarks.arrays import factorize
from seqbench.benchmarks.item_lists import NO_ITEM, Matrix, item_codes, owners

_MEMORIES = (0, 0.2, 0.04)


def _tf_idf(terms: pl.Series, histories: Histories) -> sparse.csr_array:
    """The catalogue by terms, from each wanted item's list. A title's word is its own term."""
    codes, names = factorize(terms.explode().cast(pl.String))
    same = item_codes(histories.catalogue, names)
    side = np.flatnonzero((same != NO_ITEM) & (np.arange(histories.items) >= histories.wanted))
    cells = (np.append(owners(terms), side), np.append(codes, same[side]))
    rarity = np.log((len(terms) + 1) / np.bincount(codes)).astype(np.float32)
    weighted = sparse.csr_array((rarity[cells[1]], cells), (histories.items, len(names)))
    lengths = np.sqrt(weighted.power(2).sum(1)).clip(1e-6)
    lengths[histories.wanted :] = 1
    return sparse.csr_array(sparse.diags_array(1 / lengths) @ weighted)


def item_facts(histories: Histories, items: pl.DataFrame | None) -> Learned:
    """`items` is the task's catalogue. Its `title`, `genres` and `year` are read if it has them."""
    counts = [recent_counts(histories, memory) for memory in _MEMORIES]
    shares = [count / count.mean() for count in counts]
    facts: Learned = {
        "usage": np.column_stack([*shares, *(s / shares[0].clip(1e-12) for s in shares[1:])])
    }
    wanted = histories.catalogue.head(histories.wanted).to_frame("item")
    about = wanted if items is None else wanted.join(items, "item", "left", maintain_order="left")
    terms = [words_in(about["title"])] if "title" in about else []
    terms += [about["genres"].fill_null([])] if "genres" in about else []
    facts["terms"] = [as_learned(_tf_idf(own, histories)) for own in terms if own.list.len().sum()]
    if "year" in about:
        facts["years"] = about["year"].cast(pl.Float32).to_numpy()
    return facts


def likenesses(facts: Learned, had: sparse.csr_array, wanted: int) -> list[Matrix]:
    """Users by wanted items: how well an item's words, and its genres, match those of `had`."""
    matrices = map(as_sparse, facts["terms"])
    return [(had @ terms @ terms[:wanted].T).toarray() for terms in matrices]


def year_gaps(facts: Learned, had: sparse.csr_array, candidates: Matrix) -> list[Matrix]:
    if "years" not in facts:
        return []
    years = facts["years"]
    dated = as_shares(had[:, : len(years)].multiply(~np.isnan(years)))
    usual = np.where(dated.sum(1) > 0, dated @ np.nan_to_num(years), np.nan)
    return [years[candidates] - usual[:, None]]
