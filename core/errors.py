"""The errors that seqbench reports to its user, as opposed to its own faults."""

from collections.abc import Iterable
from itertools import islice

EXAMPLES_SHOWN = 5


class SeqbenchError(Exception):
    """Something the user can mend. Commands print the message and exit with `exit_status`."""

    exit_status = 2


class InputError(SeqbenchError, ValueError):
    """A file, name or option that cannot be used as given."""


class CheckFailedError(SeqbenchError):
    """A check ran to its end and found a difference."""

    exit_status = 1


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(value: object, width: int = 60) -> str:
    """A user's value, short and with its control characters spelled out."""
    text = "" if value is None else str(value)
    return repr(text if len(text) <= width else text[:width] + "...")


def listed(values: Iterable[object], most: int = 12) -> str:
    shown = [quoted(value) for value in islice(values, most + 1)]
    return ", ".join(shown[:most]) + (", ..." if len(shown) > most else "")
