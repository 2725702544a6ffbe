"""The dataset card, whose header lets `datasets.load_dataset` open the folder with no script."""

from typing import Any

from huggingface_hub import DatasetCardData

from seqbench.core.render import Markup, Report, render
from seqbench.loaders.loader import Loader


def card(loader: Loader, manifest: dict[str, Any]) -> str:
    splits = manifest["splits"]
    files = [{"split": split, "path": list(about["files"])} for split, about in splits.items()]
    header = DatasetCardData(
        pretty_name=loader.name,
        license="other",
        license_name="see-card",
        license_link=loader.homepage,
        tags=["seqbench"],
        configs=[{"config_name": "default", "data_files": files}],
    )
    checks = list(dict.fromkeys(check for about in splits.values() for check in about["audit"]))
    split_table = Report(
        ["Split", "Rows", "Fingerprint", *map(Markup, checks)],
        [
            [
                split,
                about["rows"],
                about["fingerprint"],
                *(about["audit"].get(c, "") for c in checks),
            ]
            for split, about in splits.items()
        ],
    )
    columns = Report(
        ["Column", "Holds"], [[n, Markup(about)] for n, about in loader.features.items()]
    )
    sharing = "may" if loader.may_redistribute else "may **not**"
    sections = [
        f"---\n{header.to_yaml()}\n---",
        f"# {loader.name}, version {manifest['version']}",
        f"{loader.summary} Home: {loader.homepage}",
        *loader.notes,
        "## Splits",
        render(split_table, "markdown"),
        "A fingerprint covers a split's rows, not its files. Values are compared by their letters "
        "and digits in lower case.",
        "## Columns",
        render(columns, "markdown"),
        "## Licence",
        f"{loader.licence} This data {sharing} be redistributed.",
        "## Citation",
        loader.citation,
    ]
    return "\n\n".join(sections) + "\n"
