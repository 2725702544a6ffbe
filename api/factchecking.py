"""`factcheck`: joins the pipeline to its evidence, which may come from a search service."""

import json
import tempfile
from functools import partial
from pathlib import Path

from seqbench.baselines.factcheck.index import Index, Piece, multifc_index, own_index
from seqbench.baselines.factcheck.pipeline import Search, checked, ranked_sentences
from seqbench.baselines.factcheck.ready import RANKER, RANKER_TASK
from seqbench.baselines.factcheck.report import FactCheck, report_form
from seqbench.baselines.factcheck.stances import Reader
from seqbench.baselines.neural.encoder import SMALL_ENCODER, TextEncoder
from seqbench.baselines.neural.entailment import ENTAILMENT_MODEL, Entailment
from seqbench.core.crawls import EVIDENCE
from seqbench.core.errors import CheckFailedError, InputError, listed
from seqbench.core.extras import require_extra
from seqbench.core.outputs import check_spared
from seqbench.core.paths import user_path
from seqbench.core.progress import working
from seqbench.core.tables.reader import Source, is_path
from seqbench.core.writes import write_text
lazy from seqbench.crawlers.crawling import crawl
lazy from seqbench.crawlers.sources.engines import ENGINES

MOST_CLAIMS = 1000


def _from_service(
    service: str, base_url: str | None, delay: float, claims: list[str]
) -> list[list[Piece]]:
    """Through a crawl, for its pacing, retries and care with keys. Nothing of it is kept."""
    found: list[list[Piece]] = [[] for _ in claims]
    table = {"id": [str(at) for at in range(len(claims))], "claim": claims}
    with tempfile.TemporaryDirectory() as folder:
        result = crawl(service, folder, claims=table, base_url=base_url, delay=delay)
        # A search that failed must not pass for one that found nothing.
        if result.troubles or result.waiting:
            causes = listed(result.troubles) or "it was stopped"
            raise CheckFailedError(f"{service} did not answer every search: {causes}.")
        for line in Path(folder, EVIDENCE).read_bytes().splitlines() if result.evidence else ():
            hit = json.loads(line)
            piece = {"title": hit["title"], "text": hit["snippet"], "url": hit["url"]}
            found[int(hit["claim_id"])].append(piece)
    return found


def _from_index(index: Index, claims: list[str]) -> list[list[Piece]]:
    return [index.search(claim) for claim in claims]


def _name(source: Source, otherwise: str) -> str:
    return Path(source).name if is_path(source) and source != "-" else otherwise


@working("Checking facts")
def factcheck(
    transcript: Source,
    *,
    output: str | Path | None = None,
    top: int = 20,
    evidence: Source = None,
    search: str | None = None,
    base_url: str | None = None,
    delay: float = 1.0,
    ranker: str | Path | None = None,
    model: str = ENTAILMENT_MODEL,
    encoder: str = SMALL_ENCODER,
) -> FactCheck:
    """Estimates a verdict for the `top` most check-worthy sentences of a transcript.

    Evidence comes from MultiFC's snippets, from your table `evidence`, or from the service
    `search`. `ranker` is a folder from `run(save=...)`. `output` ends in .md, .html or .json.
    """
    require_extra("torch", "Fact-checking")
    form = None if output is None else report_form(output)
    for is_wrong, complaint in (
        (not 1 <= top <= MOST_CLAIMS, f"--top must be from 1 to {MOST_CLAIMS:,}."),
        (search and evidence is not None, "Give --evidence or --search, not both."),
        (base_url and not search, "--base-url goes with --search."),
    ):
        if is_wrong:
            raise InputError(complaint)
    check_spared([transcript, evidence], output)
    if search:
        require_extra("scrapy", "A search service")
        if search not in ENGINES:
            raise InputError(f"--search must be one of {listed(ENGINES)}.")
    sentences = ranked_sentences(transcript, ranker)
    chosen = sentences.filter("is_claim").head(top)
    if chosen.is_empty():
        raise InputError("The transcript has no spoken sentences.")
    find: Search
    if search:
        find, origin = partial(_from_service, search, base_url, delay), search
    elif evidence is None:
        find, origin = partial(_from_index, multifc_index()), "MultiFC's search snippets, of 2019"
    else:
        find, origin = partial(_from_index, own_index(evidence)), _name(evidence, "your table")
    made_with = {
        "evidence": origin,
        "ranker": _name(ranker, f"{RANKER}, fitted on {RANKER_TASK}"),
        "encoder": encoder,
        "model": model,
    }
    claims = checked(chosen, find, Reader(Entailment(model), TextEncoder(encoder)))
    report = FactCheck(_name(transcript, "a transcript"), len(sentences), made_with, claims)
    if output and form:
        write_text(user_path(output), report.render(form))
    return report
