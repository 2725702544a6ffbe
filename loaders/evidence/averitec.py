"""AVeriTeC's development split: real claims, with questions answered from the web."""

import json
from typing import Any

import polars as pl

from seqbench.loaders.loader import Download, Loader, Splits
from seqbench.loaders.splits import hashed_ids
lazy from seqbench.loaders.raw import RawFiles, expecting


def _answers(questions: list[dict[str, Any]]) -> list[dict[str, str]]:
    return [
        {
            "question": asked["question"].strip(),
            "answer": answer["answer"].strip(),
            "explanation": (answer.get("boolean_explanation") or "").strip(),
            "type": answer["answer_type"],
            "url": answer.get("source_url") or "",
        }
        for asked in questions
        for answer in asked["answers"]
    ]


def read(raw: RawFiles) -> Splits:
    content = raw.read("dev.json")
    with expecting("dev.json", "in the format of averitec"):
        rows = pl.DataFrame(
            {name: claim[name] or None for name in ("claim", "label", "speaker", "claim_date")}
            | {"answers": _answers(claim["questions"]), "justification": claim["justification"]}
            for claim in json.loads(content)
        )
    return {"dev": rows.with_columns(hashed_ids(f"averitec:{at}" for at in range(len(rows))))}


AVERITEC = Loader(
    name="averitec",
    version="1.0.0",
    summary="500 fact-checked claims, with annotators' questions, answers and verdicts.",
    homepage="https://github.com/MichSchli/AVeriTeC",
    licence="CC BY-NC 4.0.",
    may_redistribute=True,
    citation="Schlichtkrull, Guo and Vlachos (2023). AVeriTeC: A Dataset for Real-world Claim "
    "Verification with Evidence from the Web. NeurIPS Datasets and Benchmarks.",
    downloads=(
        Download(
            "https://raw.githubusercontent.com/MichSchli/AVeriTeC/"
            "7c62d1ec8df3fb560d6efe2b85fa191135636f81/data/dev.json",
            "499793726b4a5406780928a3d9dedc48d6dd53de778f22437d129cacdb08e300",
        ),
    ),
    features={
        "id": "A hash of the claim's place in the file",
        "claim": "The claim",
        "label": "Supported, Refuted, Conflicting Evidence/Cherrypicking or Not Enough Evidence",
        "speaker": "Who made the claim",
        "claim_date": "Day-month-year",
        "answers": "The evidence: `question`, `answer`, `explanation`, `type`, `url`",
        "justification": "The annotator's reasoning; it gives the verdict away",
    },
    read=read,
    fingerprints={"dev": "0ae153cb4cbcd37b"},
    notes=("This is the authors' development split alone.",),
    audited=("claim",),
)
