"""The wheel, installed into an environment of its own outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TASK = "gaze/fakenewsperception"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Its site-packages. Only the dependencies are borrowed from the environment of the tests."""
    folder = tmp_path_factory.mktemp("wheel")
    left_out = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__", "tests")
    source = shutil.copytree(ROOT, folder / "source", ignore=left_out)
    pip, offline = [sys.executable, "-m", "pip", "-q"], ["--no-index", "--no-deps"]
    subprocess.run(
        [*pip, "wheel", *offline, "--no-build-isolation", "-w", folder, source], check=True
    )
    venv.create(folder / "env", symlinks=True)
    target = ["--python", folder / "env", "install", "--no-compile"]
    subprocess.run([*pip, *target, *offline, *folder.glob("*.whl")], check=True)
    (packages,) = folder.glob("env/lib/python*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return packages


@pytest.fixture
def shell(installed, write):
    """Runs a script in a folder that has packages named as ours are."""
    for name in ("baselines", "core", "benchmarks"):
        write(f"{name}/__init__.py", "raise ImportError('not seqbench')")
    path = f"{installed.parents[2] / 'bin'}{os.pathsep}{os.defpath}"
    environment = os.environ | {"PATH": path, "PYTHONPATH": "."}
    return lambda script: subprocess.check_output(["sh", "-ec", script], env=environment, text=True)


def test_it_holds_every_file_of_the_package(installed):
    def files(folder):
        found = (file for file in folder.rglob("*") if "__pycache__" not in file.parts)
        return {file.relative_to(folder) for file in found if file.is_file()}

    for name in ("analyses", "baselines", "benchmarks", "cli", "core", "crawlers", "loaders"):
        assert files(installed / "seqbench" / name) == files(ROOT / name)
    lacking = files(ROOT / "leaderboard") - files(installed / "seqbench/leaderboard")
    assert {file.suffix for file in lacking} <= {".md", ".lock", ""}


def test_the_demo_and_the_readme(shell, installed, mirror):
    assert shell("python -c 'import seqbench; print(seqbench.__file__)'").startswith(str(installed))
    assert "demo/claims" in shell("seqbench demo")
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    examples = [block for block in blocks if not block.startswith("make ")]
    assert len(examples) == 2
    assert "my-first-entry: map 0.157" in shell("".join(examples))


def test_it_brings_its_entries_and_its_site(shell, mirror):
    shell(
        f"seqbench run {TASK} chance --seed 99 -o p.csv; seqbench submit {TASK} p.csv --name mine"
    )
    shown = shell("seqbench leaderboard --with-baselines --html site --json")
    assert {entry["name"] for entry in json.loads(shown)[TASK]} > {"mine", "chance", "majority"}
    assert Path("site/style.css").is_file()
    assert "same" in shell(f"seqbench reproduce {TASK} viewing-time")
