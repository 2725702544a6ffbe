"""CPU times on pandas frames: python -m bench.frames KIND PEER GOLD PREDICTIONS."""

import json
import sys
import time
import timeit

import seqbench
from bench import peers

if __name__ == "__main__":
    kind, peer = sys.argv[1], getattr(peers, sys.argv[2])
    gold, predicted = map(peers.frame, sys.argv[3:])
    rows, repeats = peers.joined(gold, predicted), 2 if len(gold) > 10_000 else 10
    in_order = predicted.set_index("id").loc[gold["id"].unique()].reset_index()
    calls = {
        "ours": lambda: seqbench.evaluate(f"custom/{kind}", predicted, gold=gold),
        "ours in order": lambda: seqbench.evaluate(f"custom/{kind}", in_order, gold=gold),
        "merge": lambda: peers.joined(gold, predicted),
        "call": lambda: peer(rows),
    }
    print(
        json.dumps(
            {
                name: min(timeit.repeat(call, timer=time.process_time, number=1, repeat=repeats))
                for name, call in calls.items()
            }
        )
    )
