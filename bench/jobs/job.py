"""A command to time. All its functions run in the folder that holds its files."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Peer:
    name: str
    call: Callable[..., object]
    #: It is left out on larger inputs, where it would take minutes.
    most: int = 10**9
    #: Whether it can run twice in one process.
    repeats: bool = True


@dataclass(frozen=True)
class Job:
    name: str
    command: str
    twin: Callable[..., object]
    #: Writes the inputs of a size. A dict that it returns fills the braces of `command`, and
    #: gives the keyword arguments of the twin and the peer.
    prepare: Callable[[int], object] = lambda _: None
    #: The usual size. A job with none has no input.
    size: int = 0
    unit: str = ""
    peer: Peer | None = None
    #: Undoes what a run left outside its folder.
    reset: Callable[[], object] = lambda: None

    @property
    def sizes(self):
        return (self.size, 10 * self.size) if self.size else (0,)
