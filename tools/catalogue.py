"""Writes docs/catalogue.md from the declarations: python -m tools.catalogue."""

from pathlib import Path

from seqbench.baselines.catalogue import MODELS
from seqbench.benchmarks.catalogue import TASKS
from seqbench.core.render import markdown_text
from seqbench.loaders.catalogue import DATASETS

PAGE = Path(__file__).parents[1] / "docs" / "catalogue.md"


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def table(header, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def task_row(task):
    hidden = task.dataset.features.keys() - {"id", "fold", task.kind.target, *task.inputs}
    ranked = f"folds by {task.folds}" if task.cross_validated else task.splits[0]
    return [
        code([task.name]),
        task.summary,
        code([task.kind.name, task.primary]),
        ranked.removesuffix(" by chance"),
        code(task.inputs),
        code(sorted(hidden)),
        code([task.dataset.name]),
    ]


def dataset_row(loader):
    return [
        f"[`{loader.name}`]({loader.homepage})",
        loader.summary,
        loader.licence,
        "yes" if loader.may_redistribute else "no",
        markdown_text(loader.citation),
    ]


def model_row(name, model):
    summary = model.__doc__.strip().partition("\n")[0]
    return [code([name]), summary, code(model.kinds), model.extra or ""]


def page():
    tasks = [task_row(TASKS[name]) for name in TASKS.own if TASKS[name].dataset]
    models = [model_row(name, MODELS[name]) for name in MODELS.own]
    datasets = [dataset_row(DATASETS[name]) for name in DATASETS.own]
    parts = [
        "# Catalogue",
        "Generated from the declarations by `python -m tools.catalogue`.",
        "## Tasks",
        "`seqbench tasks NAME` says more. The answer and the hidden columns are not inputs.",
        table(["Task", "Asks", "Kind, metric", "Ranked", "Inputs", "Hidden", "Dataset"], tasks),
        "## Models",
        "`seqbench models TASK` lists those that fit a task, with their settings.",
        table(["Model", "What it is", "Kinds", "Extra"], models),
        "## Datasets and their licences",
        "seqbench's licence does not cover the data. Cite the source of any that you use.",
        table(["Dataset", "Holds", "Terms", "May be redistributed", "Cite"], datasets),
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
