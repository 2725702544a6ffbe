"""A fact-check as Markdown, HTML or JSON. In each, the transcript and the evidence stay text."""

import json
import re
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

lazy import jinja2

from seqbench.baselines.factcheck.labels import NOT_ENOUGH, TRUTHS
from seqbench.baselines.factcheck.stances import NEUTRAL, UNRELATED
from seqbench.core.errors import InputError, counted, listed, quoted
from seqbench.core.paths import user_path
from seqbench.core.render import Markup, markdown_text, one_line

CAUTION = (
    "Each verdict is a model's estimate, not a fact-checker's finding. The model reads a sentence "
    "without its context or date, and is often wrong. Read the evidence before you rely on it."
)
_FORMS = {".md": "markdown", ".html": "html", ".htm": "html", ".json": "json"}


def report_form(output: str | Path) -> str:
    path = user_path(output)
    if path.suffix.lower() not in _FORMS:
        raise InputError(f"Cannot tell the form of {output}. End its name in .md, .html or .json.")
    if path.is_dir():
        raise InputError(f"{output} is a folder. Name a file to write.")
    return _FORMS[path.suffix.lower()]


def _link(url: str) -> str | None:
    """Only a web address is linked, with whatever could end the link spelled out."""
    return (
        quote(url, ":/?#@!$&*+,;=%", errors="replace") if re.match(r"(?i)https?://", url) else None
    )


def _why_none(claim: dict[str, Any]) -> str:
    stances = {piece["stance"] for piece in claim["evidence"]} - {UNRELATED}
    if not stances:
        return "Nothing was found on this subject."
    if stances == {NEUTRAL}:
        return "No piece of evidence takes a side."
    return "The evidence is too weak or divided for a verdict."


@dataclass(frozen=True)
class FactCheck:
    transcript: str
    sentences: int
    #: What served as `evidence`, `ranker`, `encoder` and `model`.
    made_with: dict[str, str]
    #: The sentences that were checked, most check-worthy first.
    claims: list[dict[str, Any]]

    def __str__(self) -> str:
        return self.render()

    @property
    def summary(self) -> str:
        counts = Counter(claim["verdict"] for claim in self.claims)
        tally = ", ".join(f"{counts[one]} {one}" for one in (*TRUTHS, NOT_ENOUGH) if counts[one])
        return f"Checked {len(self.claims)} of {counted(self.sentences, 'sentence')}: {tally}."

    def to_dict(self) -> dict[str, Any]:
        return {"caution": CAUTION, **asdict(self)}

    def render(self, form: str = "markdown") -> str:
        """As `markdown`, `html` or `json`."""
        if form not in (forms := dict.fromkeys(_FORMS.values())):
            raise InputError(f"There is no form {quoted(form)}. Use {listed(forms)}.")
        if form == "json":
            return json.dumps(self.to_dict(), indent=2, allow_nan=False) + "\n"
        escape = markdown_text if form == "markdown" else one_line
        environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
            autoescape=form == "html",
            finalize=lambda value: escape(value) if isinstance(value, str) else value,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        environment.globals |= {"link": _link, "why_none": _why_none, "Markup": Markup}
        template = environment.get_template("report.md" if form == "markdown" else "report.html")
        return template.render(report=self, caution=CAUTION)
