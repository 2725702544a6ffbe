"""Installs a wheel, a git URL and each extra alone, in new environments: python -m tools.installs.

It needs the package index and several minutes, so CI checks only the wheel. Arguments name the
extras to check.
"""

import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).parents[1]
#: What each extra must be enough for, on top of the demo.
USES = {
    "torch": "seqbench run demo/claims evidence-lstm --set epochs=1 -o p.csv;"
    "python -c 'import seqbench.analyses.saliency.explainers, seqbench.baselines.factcheck.index'",
    "scrapy": "echo '<p>Claim: It rose.</p><p>Verdict: False</p>' > p.html;"
    "seqbench extract p.html --url https://example.org/a; python -c 'import "
    "seqbench.crawlers.net.running, seqbench.crawlers.sources.aggregators'",
    "gaze": "seqbench analyse gaze demo/gaze --permutations 5; python -c 'import pymovements'",
    "studies": "seqbench analyse segregation --simulate 100;"
    "seq 60 | awk '{print $1, ($1 + 1) % 60; print $1, $1 % 7}' > e.txt;"
    "seqbench analyse retweets e.txt",
    "dask": "python -c 'import seqbench.loaders.streaming.cluster, distributed'",
    "evaluate": 'HF_HUB_OFFLINE=1 python -c "import evaluate, seqbench; evaluate.load('
    "seqbench.metric_module(), 'accuracy').compute(predictions=['a'], references=['a'])\"",
}
CORE = "seqbench demo; seqbench tasks; seqbench models; seqbench data list"


def check(requirement, script):
    with tempfile.TemporaryDirectory() as folder:
        venv.create(f"{folder}/env", symlinks=True)
        pip = [sys.executable, "-m", "pip", "--python", f"{folder}/env", "install", "-q"]
        subprocess.run([*pip, "--no-compile", requirement], check=True)
        subprocess.run(
            ["sh", "-ec", f"unset PYTHONPATH; mkdir baselines; . env/bin/activate; {script}"],
            cwd=folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )
    print(f"works: {requirement}", flush=True)


if __name__ == "__main__":
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"][
        "optional-dependencies"
    ]
    url = f"git+{ROOT.as_uri()}"
    if not sys.argv[1:]:
        check(url, CORE)
    with tempfile.TemporaryDirectory() as wheels:
        build = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", wheels, url]
        subprocess.run(build, check=True)
        (wheel,) = Path(wheels).glob("*.whl")
        if not sys.argv[1:]:
            check(wheel, CORE)
        for extra in sys.argv[1:] or sorted(extras.keys() - {"dev"}):
            check(f"{wheel}[{extra}]", f"seqbench demo; {USES[extra]}")
