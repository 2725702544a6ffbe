import gc
import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from seqbench.cli.main import main

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

# Nothing in the tests may reach past this machine.
os.environ.update(HF_HUB_OFFLINE="1", HF_UPDATE_DOWNLOAD_COUNTS="0", HF_HUB_DISABLE_TELEMETRY="1")
# Tiny models and tables only lose time to threads.
os.environ.update(OMP_NUM_THREADS="1", POLARS_MAX_THREADS="1")
if os.environ.get("SEQBENCH_MIRROR"):
    os.environ["SEQBENCH_MIRROR"] = str(Path(os.environ["SEQBENCH_MIRROR"]).absolute())


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """The imports make millions of objects that last, which each collection would visit."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.fixture(scope="session", autouse=True)
def shared_home(tmp_path_factory, worker_id):
    base = tmp_path_factory.getbasetemp()
    # Parallel workers share it, so that each real dataset is built once.
    os.environ["SEQBENCH_HOME"] = str((base.parent if worker_id != "master" else base) / "home")
    os.environ["HF_HOME"] = str(tmp_path_factory.mktemp("hf"))


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SEQBENCH_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def mirror():
    folder = Path(os.environ.get("SEQBENCH_MIRROR") or "no mirror")
    if (folder / "multifc").is_dir():
        return folder
    reason = "real data is needed, and SEQBENCH_MIRROR names no mirror of it"
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def cli():
    """Runs a command, checks its exit status, and gives its JSON, its output or its complaint."""

    def run(*words, status=0, stdin=None):
        result = CliRunner().invoke(main, list(map(str, words)), stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        if status:
            assert not result.stdout
            return result.stderr
        return json.loads(result.stdout) if "--json" in words else result.stdout

    return run
