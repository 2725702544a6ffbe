"""What the shell offers on Tab: names where a command wants one, and else files."""

from collections.abc import Callable, Iterable
from functools import partial

import click
from click.shell_completion import CompletionItem

lazy from seqbench.baselines.catalogue import MODELS
lazy from seqbench.benchmarks.catalogue import DEMO_TASKS, TASKS
lazy from seqbench.loaders.catalogue import DATASETS

type Names = Callable[[], Iterable[str]]


class _Suggesting(click.types.StringParamType):
    def __init__(self, names: Names) -> None:
        self._names = names

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        found = [CompletionItem(name) for name in self._names() if name.startswith(incomplete)]
        return found or [CompletionItem(incomplete, type="file")]


def _names(command: click.Command, parameter: click.Parameter) -> Iterable[str]:
    match command.name, parameter.name:
        case _, "task" | "tasks":
            return [*TASKS.names(), *DEMO_TASKS.own]
        case "run", "model":
            return MODELS.names()
        case "build" | "push", "name":
            return DATASETS.names()
    return ()


def add_completion(command: click.Command) -> None:
    for inner in getattr(command, "commands", {}).values():
        add_completion(inner)
    for parameter in command.params:
        if parameter.type is click.STRING:
            parameter.type = _Suggesting(partial(_names, command, parameter))
