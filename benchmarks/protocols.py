"""Which way of asking for items a `lists` task follows, as its inputs show."""

from typing import Literal

from seqbench.benchmarks.task import Task

type Protocol = Literal["cold-start", "next", "later", "sets"]


def protocol_of(task: Task) -> Protocol | None:
    """`next` asks for a user's next item, and `later` for all that they go on to like."""
    if task.kind.name != "lists" or "history" not in task.inputs:
        return None
    if {"domain", "source"} <= set(task.inputs):
        return "cold-start"
    if "user" not in task.inputs:
        return "sets"
    return "next" if task.turn else "later"
