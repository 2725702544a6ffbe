"""`seqbench analyse tags` on made-up tags: python -m bench.tags [TAGS | --fit].

The peer is RapidFuzz's edit distance over all pairs, on one thread. It is timed on the 1,024 tags
in the middle, which have the mean number of earlier tags to be compared with, and scaled up.
"""

import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tabulate import tabulate
lazy import numpy as np
lazy import polars as pl
lazy from sklearn.linear_model import LogisticRegression

from bench.timing import SEQBENCH, once
lazy from seqbench.analyses.tags import measuring
lazy from seqbench.analyses.tags.collection import BUILT_IN, read_collection
lazy from seqbench.analyses.tags.evidence import evidence
lazy from seqbench.analyses.tags.proposals import WEIGHTS, named

SYLLABLES = [c + v + end for c in "bcdfghklmnprstv" for v in "aeiou" for end in ("", "n", "r", "s")]
TOPICS, TAGS_A_DOCUMENT, WORDS_A_DOCUMENT, TIMED = 2000, 6, 30, 1024


def made_up(count):
    """As many documents as tags, and the tags with a planted slip, which are a twentieth."""
    random = np.random.default_rng(0)
    words = np.array(
        ["".join(random.choice(SYLLABLES, n)) for n in random.integers(2, 5, count // 3)]
    )
    drawn = words[(len(words) * random.random((count * 2, 3)) ** 3).astype(int)].tolist()
    phrases = (
        " ".join(row[:n]) for row, n in zip(drawn, random.integers(1, 4, count * 2), strict=True)
    )
    right = list(dict.fromkeys(phrases))[: count - count // 20]
    slips = {}
    while len(slips) < count // 20:
        tag = right[source := random.integers(len(right))]
        at = random.integers(len(tag))
        slip = tag[:at] + random.choice(list("jwxyz")) + tag[at + random.integers(2) :]
        slips[slip] = source
    tags = np.array([*right, *slips])
    topic = np.concatenate([np.arange(len(right)), list(slips.values())])[:, None] % TOPICS

    def on_topic(names, size, width):
        return names[topic + TOPICS * random.integers(size // TOPICS, size=(len(tags), width))]

    given = np.column_stack([tags, on_topic(tags, len(right), TAGS_A_DOCUMENT - 1)])
    texts = on_topic(words, len(words), WORDS_A_DOCUMENT)
    documents = {"tags": map("|".join, given.tolist()), "text": map(" ".join, texts.tolist())}
    return pl.DataFrame(documents), {slip: right[source] for slip, source in slips.items()}


def write_inputs(path, count):
    """Also gives the slips, and the seconds that all pairs would take."""
    documents, slips = made_up(count)
    documents.write_csv(path)
    tags = read_collection(path).tags["tag"]
    measuring.by_edit_distance(tags, range(2))  # so that no import is timed
    started = time.process_time()
    measuring.by_edit_distance(tags, range((count - TIMED) // 2, (count + TIMED) // 2))
    return slips, (time.process_time() - started) * count / TIMED


def row(folder, count):
    with ProcessPoolExecutor(1) as child:  # whose memory the timed one does not inherit
        slips, all_pairs = child.submit(write_inputs, folder / "tags.csv", count).result()
    command = [SEQBENCH, "analyse", "tags", folder / "tags.csv", "-o", folder / "merges.csv"]
    used = once(*command)
    pairs = set(map(frozenset, pl.read_csv(folder / "merges.csv")["tag", "into"].rows()))
    found = np.mean([frozenset(pair) in pairs for pair in slips.items()])
    return count, used.seconds, used.cpu, used.memory, found, all_pairs


def fitted_weights():
    parts = []
    for name in BUILT_IN:
        collection = read_collection(name)
        pairs = measuring.hashed(named(collection, evidence(collection)))
        parts.append(pairs.join(measuring.built_in_labels(name, "fit"), "pair"))
    rows = pl.concat(parts)
    model = LogisticRegression(alpha=0.1, max_iter=1000).fit(rows[list(WEIGHTS)], rows["same"])
    weights = dict(zip(WEIGHTS, model.coef_[0].round(1).tolist(), strict=True))
    return len(rows), weights, round(float(model.intercept_[0]), 1)


if __name__ == "__main__":
    if sys.argv[1:] == ["--fit"]:
        sys.exit(print(*fitted_weights()))
    with tempfile.TemporaryDirectory() as folder:
        rows = [row(Path(folder), int(n)) for n in sys.argv[1:] or (13_000, 130_000)]
    header = ["Tags", "s", "CPU s", "Peak MiB", "Slips found", "All pairs, CPU s"]
    print(
        tabulate(rows, header, "pipe", floatfmt=["", ".1f", ".1f", ".0f", ".3f", ".1f"], intfmt=",")
    )
