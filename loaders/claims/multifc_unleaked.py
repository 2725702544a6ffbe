"""MultiFC without the evidence, tags and repeats that state a verdict."""

from dataclasses import replace

import polars as pl

from seqbench.core.crawls import FACT_CHECK_URLS
from seqbench.core.patterns import with_ascii_boundaries
from seqbench.loaders.audit import normalised
from seqbench.loaders.claims.multifc import MULTIFC, read
from seqbench.loaders.loader import Splits

#: A title or snippet that matches, in any case, reports a fact-check or gives a verdict.
VERDICT_PHRASES = (
    *(r"fact[\s-]*check", "politifact", "punditfact", "snopes", r"gossip\s*cop", "debunk"),
    *(r"truth\s*or\s*fiction", r"africa\s*check", r"pesa\s*check", r"vera\s+files", "hoax"),
    *(
        r"\w+-o-meter",
        "pinocchio",
        r"pants\s+on\s+fire",
        "baloney",
        r"fake\s+news",
        r"urban\s+legend",
    ),
    r"(mostly|half|barely|partly|partially)[\s-]+(true|false)",
    r"\b(false|fake|bogus|untrue|unproven|unfounded|misleading|incorrect|fabricated|satir\w+)\b",
    r"\b(fiction|truth|scam|disputed)!",
    r"\b(rat(e[ds]?|ing)|verdict|ruling|status|determination|conclusion)\W+(\w+\W+){0,3}true\b",
    r"\bpromise\s+(kept|broken)\b",
    r"\b(not\s+true|no\s+evidence)\b",
)
#: A tag or category that matches, in any case, names a verdict.
VERDICT_WORDS = (
    r"\b(true|truth|false|fals\w+|fake|faux\w*|fiction|hoax\w*|scams?|bogus|baloney|satir\w+|"
    r"junk|mislead\w+|misinformation|miscaptioned|misattributed|unproven|unsubstantiated|"
    r"unverified|verified|(in)?correct|(in)?accurate|mixture|outdated|legends?|huckster|stretch|"
    r"pants on fire|pinocchios?|flip|flop|promise (kept|broken)|in the (red|green))\b"
)


def _any_case(pattern: str) -> str:
    return "(?i)" + with_ascii_boundaries(pattern)


def _without_leaks(rows: pl.DataFrame) -> pl.DataFrame:
    snippet = pl.element().struct
    leaks = snippet["url"].str.to_lowercase().str.contains_any(list(FACT_CHECK_URLS)) | (
        snippet["title"] + " " + snippet["text"]
    ).str.contains(_any_case("|".join(VERDICT_PHRASES)))

    def names_verdict(text: pl.Expr) -> pl.Expr:
        return text.str.replace_all("[-_]", " ").str.contains(_any_case(VERDICT_WORDS))

    # Gaps in the ranks would show how many results were fact-checks.
    renumbered = snippet.with_fields(rank=pl.int_range(1, pl.len() + 1))
    return rows.with_columns(
        pl.col("snippets").list.filter(~leaks).list.eval(renumbered),
        pl.col("tags").list.filter(~names_verdict(pl.element())),
        category=pl.when(~names_verdict(pl.col("category"))).then("category"),
    )


def unleaked(splits: Splits) -> Splits:
    splits = {split: _without_leaks(rows) for split, rows in splits.items()}
    claim = normalised("claim")
    for split, earlier in {"test": ("train", "dev"), "dev": ("train",)}.items():
        seen = pl.concat(splits[name].select(claim) for name in earlier).to_series()
        splits[split] = splits[split].filter(~claim.is_in(seen.implode()))
    return splits


MULTIFC_UNLEAKED = replace(
    MULTIFC,
    name="multifc-unleaked",
    raw_name=MULTIFC.name,
    summary="MultiFC without the snippets, tags and repeated claims that give a verdict away.",
    read=lambda raw: unleaked(read(raw)),
    fingerprints={
        "train": "cc68dd674672c906",
        "dev": "28f831b0f395b234",
        "test": "d5dc0ed0f19ef639",
    },
    notes=(
        *MULTIFC.notes,
        "A snippet is dropped if its URL holds one of: " + ", ".join(FACT_CHECK_URLS) + ".",
        "It is also dropped if its title or text matches: `" + "|".join(VERDICT_PHRASES) + "`.",
        f"A tag or category is dropped if it matches: `{VERDICT_WORDS}`.",
        "A dev or test claim is dropped if its letters and digits repeat those of a claim in an "
        "earlier split.",
    ),
)
