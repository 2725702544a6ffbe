"""The process that runs cases. It has no network, and writes only to its scratch folder."""

import faulthandler
import os
import shutil
import signal
import socket
import sys
import tempfile
import time
import traceback
import warnings
from ctypes import c_double
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from types import CodeType
from typing import Any

import seqbench
from seqbench.core.errors import SeqbenchError
from tools.fuzz.case import Case, Files, Target, require, target_named, write_files

LOG = "stderr.txt"
_WRITES = os.O_WRONLY | os.O_RDWR | os.O_CREAT


@dataclass(frozen=True)
class Outcome:
    #: What went wrong, in a line that all cases of one fault share.
    fault: str | None = None
    details: str = ""
    refused: bool = False
    #: Whether the case ran a line of seqbench that no earlier one did.
    is_new: bool = False


def _confine(scratch: Path) -> socket.socket:
    """Returns the socket that holds the Hub's stand-in port closed."""
    closed = socket.socket()
    closed.bind(("127.0.0.1", 0))
    os.environ.update(
        HF_ENDPOINT=f"http://127.0.0.1:{closed.getsockname()[1]}",
        HF_HUB_OFFLINE="1",
        HF_HOME=str(scratch / "hub"),
        HOME=str(scratch),
        SEQBENCH_HOME=str(scratch / "case" / "home"),
        POLARS_MAX_THREADS="1",
    )
    os.chdir(scratch)
    tempfile.tempdir, sys.dont_write_bytecode = str(scratch), True

    def guard(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo"):
            raise ConnectionRefusedError("The fuzzer allows no network.")
        paths = arguments[:2] if event == "os.rename" else ()
        if event in ("os.mkdir", "os.remove", "shutil.rmtree") or (
            event == "open" and arguments[2] & _WRITES
        ):
            paths = arguments[:1]
        for path in (os.fsdecode(path) for path in paths if not isinstance(path, int)):
            if path != os.devnull and not Path(path).resolve().is_relative_to(scratch):
                raise RuntimeError(f"A write outside the scratch folder: {path}")

    sys.addaudithook(guard)
    return closed


def is_ours(file: str) -> bool:
    return seqbench.__path__[0] + os.sep in file


def _watch_lines() -> set[tuple[str, int]]:
    """Each line reports once, so that watching costs nothing afterwards."""
    reached, monitoring = set(), sys.monitoring

    def note(code: CodeType, line: int) -> object:
        if is_ours(code.co_filename):
            reached.add((code.co_filename, line))
        return monitoring.DISABLE

    monitoring.use_tool_id(monitoring.COVERAGE_ID, "fuzz")
    monitoring.register_callback(monitoring.COVERAGE_ID, monitoring.events.LINE, note)
    monitoring.set_events(monitoring.COVERAGE_ID, monitoring.events.LINE)
    return reached


def _result(target: Target, files: Files, options: dict[str, Any], folder: Path) -> object:
    shutil.rmtree(folder, ignore_errors=True)
    write_files(folder / "files", files)
    try:
        return target.read(folder / "files", options)
    except SeqbenchError as error:
        return error


def _compare(target: Target, case: Case, folder: Path) -> SeqbenchError | None:
    result = _result(target, case.files, case.options, folder)
    if isinstance(result, SeqbenchError):
        return result
    twin = _result(target, case.twin, case.options, folder) if case.twin else result
    if isinstance(twin, SeqbenchError):
        require(not case.twin_is_plain, f"accepted, though its twin is refused\n{twin}")
    else:
        require(result == twin, f"differs from its twin\n{result}\n{twin}")
    return None


def _fault(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    if ours := [frame for frame in frames if is_ours(frame.filename)]:
        return f"{type(error).__name__} at {Path(ours[-1].filename).name}:{ours[-1].lineno}"
    return f"{type(error).__name__}: {str(error).partition('\n')[0][:100]}"


def _discount_imports(started: c_double) -> None:
    """A library's first import may take longer than a case is allowed."""

    def restart(event: str, _arguments: tuple[Any, ...]) -> None:
        if event == "import":
            started.value = time.process_time()

    sys.addaudithook(restart)


def serve(pipe: Connection, scratch: Path, started: c_double) -> None:
    """`started` is shared with the runner, and holds the CPU time at which a case began."""
    _discount_imports(started)
    with (scratch / LOG).open("a") as log, _confine(scratch):
        os.dup2(log.fileno(), sys.stderr.fileno())
        faulthandler.enable()
        faulthandler.register(signal.SIGTERM, chain=True)  # so that a hang shows its place
        warnings.simplefilter("error", RuntimeWarning)  # NumPy's word for an overflow
        reached = _watch_lines()
        while True:
            name, case = pipe.recv()
            log.truncate(0)
            before = len(reached)
            try:
                refusal = _compare(target_named(name), case, scratch / "case")
                outcome = Outcome(None, str(refusal or ""), bool(refusal), len(reached) > before)
            except BaseException as error:  # a panic in Rust is no Exception
                outcome = Outcome(_fault(error), traceback.format_exc())
            pipe.send(outcome)
