"""The demo: made-up raw files through the real loaders, baselines, scorer and board."""

from pathlib import Path

from seqbench.baselines.running import run
from seqbench.benchmarks.catalogue import find_task
from seqbench.core.progress import working
from seqbench.core.tables.writer import write_table
from seqbench.leaderboard.folder import PAGE
from seqbench.leaderboard.submission import submit

DEFAULT_FOLDER = "seqbench-demo"
_MODELS = {
    "claims": ("chance", "majority", "tfidf-svm"),
    "debates": ("chance", "majority", "tfidf-ranker"),
    "sessions": ("chance", "last-label", "skip-boosting"),
    "gaze": ("chance", "viewing-time", "gaze-logistic"),
}


@working("Running the demo")
def demo(out: str | Path = DEFAULT_FOLDER) -> Path:
    """Writes predictions, a gold file and a board under `out`. Returns the board's page."""
    out = Path(out)
    for family, models in _MODELS.items():
        for model in models:
            predictions = out / "predictions" / f"{family}-{model}.csv"
            run(f"demo/{family}", model, output=predictions)
            submit(
                f"demo/{family}", predictions, name=model, board=out / "leaderboard", replace=True
            )
    gold = find_task("demo/claims").scan("test").select("id", "label", group="site").collect()
    write_table(gold, out / "claims-gold.csv")
    return out / "leaderboard" / PAGE
