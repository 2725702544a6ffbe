"""Three evaluation sets built on FEVER: symmetric pairs, reduced evidence and generated claims."""

import json

import polars as pl

from seqbench.loaders.loader import Download, Loader, Splits
from seqbench.loaders.splits import hashed_ids
lazy from seqbench.loaders.raw import RawFiles, expecting

_HOST = "https://raw.githubusercontent.com/"
_SYMMETRIC = _HOST + "TalSchuster/FeverSymmetric/fa25d17e73ea0694edc78133ec654b9f32f6db73/"
_SUFFICIENT = _HOST + "copenlu/sufficient_facts/1fbc36364f5639d294299784958599fda0978472/data/"
_ADVERSARIAL = _HOST + "copenlu/fever-adversarial-attacks/aaa126ec4f3cf7163f69b82a0a0976d2579a04a6/"
_SHA256 = {
    f"{_SYMMETRIC}symmetric_v0.1/fever_symmetric_full.jsonl": (
        "6edf8b5bdc3f2fe470b98e94297ed31200a241c98b0318f905bf324345cf6897"
    ),
    f"{_SYMMETRIC}symmetric_v0.2/fever_symmetric_dev.jsonl": (
        "1d43d016da9264de2139cd10edd459ffbeac84f1fd85d60b70ab6ef63d283f81"
    ),
    f"{_SYMMETRIC}symmetric_v0.2/fever_symmetric_test.jsonl": (
        "b2ff560615bd3337c858bc5b09256d04f39aaa034aaae2351bb2d6345c110f83"
    ),
    f"{_SUFFICIENT}sufficient_facts/fever_sufficient_facts.jsonl": (
        "c6b8910a3d4a358140ed0bd4fdbb5f94acf957c37b80b4732a1c0577e5979532"
    ),
    f"{_SUFFICIENT}sufficient_facts/types.json": (
        "44338c192a1b6626b682886f8a4dc7d76cdbc9d9d7af74760061ee67c573048d"
    ),
    f"{_ADVERSARIAL}final_labelled_annotations.tsv": (
        "cb468a1b3be9a070050fb4083fcaed1247ce55e422b6e087529ce28d0fb03035"
    ),
}
_MARKS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-COLON-": ":"}
_MARKS |= {"``": '"', "''": '"'}
_REMOVED = {
    "S": "sentence",
    "PP": "prepositional phrase",
    "SBAR": "subordinate clause",
    "NOUNM": "noun modifier",
    "ADJM": "adjective",
    "ADVM": "adverb",
    "NUMM": "number",
    "DATEM": "date",
}
_REWRITTEN = r"000000[234]$"
_PAIR = {
    "id": "The authors' id, or else a hash of the row's place",
    "claim": "The claim",
    "evidence": "Text from Wikipedia",
    "label": "SUPPORTS, REFUTES or NOT ENOUGH INFO",
}
_SYMMETRIC_PAIR = _PAIR | {
    "group": "The FEVER id that a set of four pairs was made from",
    "rewritten": "Whether the claim or the evidence differs from FEVER's",
}


def _untokenised(text: pl.Expr) -> pl.Expr:
    return (
        text.str.replace_many(_MARKS)
        .str.replace_all(r"\s+", " ")
        .str.replace_all(r" ([,.;:!?%)\]]|'s\b|n't\b)", "$1")
        .str.replace_all(r"([(\[$]) ", "$1")
        .str.strip_chars()
    )


def _symmetric(raw: RawFiles, part: str) -> pl.DataFrame:
    rows = pl.read_ndjson(raw.read(f"fever_symmetric_{part}.jsonl"))
    return rows.rename({"evidence_sentence": "evidence"}, strict=False).with_columns(
        group=pl.col("id").str.replace(_REWRITTEN, ""),
        rewritten=pl.col("id").str.contains(_REWRITTEN),
    )


def _sufficient_facts(raw: RawFiles) -> pl.DataFrame:
    rows = pl.read_ndjson(raw.read("fever_sufficient_facts.jsonl"))
    # Both texts come from one, so that they differ in nothing but what was removed.
    marked = pl.col("text_orig").str.replace_all(r"\[\[(.*?)\]\]", "$1:")
    with expecting("types.json", "a JSON object of texts"):
        types = {name: code.strip() for name, code in json.loads(raw.read("types.json")).items()}
    return rows.with_columns(
        hashed_ids(f"sufficient_facts:{at}" for at in range(len(rows))),
        evidence=marked.str.replace_all(r"</?span[^>]*>", ""),
        reduced=_untokenised(marked.str.replace_all(r"<span.*?</span>", "")),
        label="label_before",
        enough=pl.col("label_after").str.starts_with("ENOUGH"),
        removed=pl.col("type").replace_strict(types).replace_strict(_REMOVED),
    )


def _adversarial(raw: RawFiles) -> pl.DataFrame:
    rows = raw.table("final_labelled_annotations.tsv", separator="\t")
    return rows.with_columns(
        hashed_ids(f"adversarial:{at}" for at in range(len(rows))),
        pl.col("claim").str.strip_chars_end("!"),
        pl.col("triggers").str.split(","),
        coherence=pl.col("semantically coherent").cast(pl.Float64),
    )


def read(raw: RawFiles) -> Splits:
    splits = {
        "dev": _symmetric(raw, "dev"),
        "test": _symmetric(raw, "test"),
        "first_release": _symmetric(raw, "full"),
        "sufficient_facts": _sufficient_facts(raw),
        "adversarial": _adversarial(raw),
    }
    texts = _untokenised(pl.col("claim", "evidence"))
    return {split: rows.with_columns(texts) for split, rows in splits.items()}


FEVER_DERIVED = Loader(
    name="fever-derived",
    version="1.0.0",
    summary="Claims with evidence from Wikipedia, made from FEVER to test models' robustness.",
    homepage="https://github.com/TalSchuster/FeverSymmetric",
    licence="The symmetric pairs are under Wikipedia's terms, otherwise CC BY-SA 3.0. The "
    "generated claims' repository is under GPL-3.0. SufficientFacts states none.",
    may_redistribute=False,
    citation="Schuster, Shah, Yeo, Filizzola, Santus and Barzilay (2019). Towards Debiasing Fact "
    "Verification Models. EMNLP. Atanasova, Simonsen, Lioma and Augenstein (2022). Fact Checking "
    "with Insufficient Evidence. TACL. Atanasova, Wright and Augenstein (2020). Generating Label "
    "Cohesive and Well-Formed Adversarial Claims. EMNLP.",
    downloads=tuple(Download(url, sha) for url, sha in _SHA256.items()),
    features=_SYMMETRIC_PAIR,
    side_tables={
        "first_release": _SYMMETRIC_PAIR,
        "sufficient_facts": _PAIR
        | {
            "reduced": "The evidence less one sentence or phrase",
            "enough": "Whether crowd workers found that `reduced` still gives the label",
            "removed": "The kind of thing that was removed",
        },
        "adversarial": _PAIR
        | {
            "triggers": "The words that GPT-2 was asked to write the claim round",
            "coherence": "The annotators' mean rating of the claim",
        },
    },
    read=read,
    fingerprints={
        "dev": "095c11df3671d5a0",
        "test": "f352193d86d668fc",
        "first_release": "0ed0a02fee39ea54",
        "sufficient_facts": "ac95648b38f97e50",
        "adversarial": "455f432975124cd4",
    },
    notes=(
        "This is not FEVER, and has no training split. Dev and test are version 0.2 of the "
        "symmetric pairs. `first_release` is version 0.1, which shares pairs with both.",
        "Brackets, quotes and the spaces before punctuation are put back as in running text.",
    ),
    audited=("claim",),
)
