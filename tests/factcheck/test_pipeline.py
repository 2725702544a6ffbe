"""`factcheck` from end to end, on evidence whose stances are planted."""

import json
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

import seqbench
from seqbench import CheckFailedError, InputError
from seqbench.baselines.factcheck import examples, index
from seqbench.baselines.factcheck.report import CAUTION
from seqbench.core.home import cache_folder
from tests.crawlers.conftest import only_loopback, serve  # noqa: F401

TRANSCRIPT = """ADAMS: The tax rose in Ohio. The wage rose in Iowa. (APPLAUSE)
BAKER: Debt rose. Soon old zebra. The tax rose in Ohio!
"""
DOCUMENTS = {
    "text": [
        "audit confirms the tax rose in ohio",
        'Adams said "the wage rose in Iowa"',
        "audit denies the wage rose in iowa",
        "audit mentions debt rose here",
    ],
    "url": [f"https://news.example/{n}" for n in range(4)],
}


@pytest.fixture
def check(models, write):
    def check(transcript=TRANSCRIPT, **options):
        return seqbench.factcheck(write("debate.txt", transcript), **models | options)

    return check


def by_text(report):
    return {claim["text"]: claim for claim in report.claims}


def test_verdicts_follow_the_evidence(check):
    report = check(evidence=DOCUMENTS)
    claims = by_text(report)
    assert {text: claim["verdict"] for text, claim in claims.items()} == {
        "The tax rose in Ohio.": "supported",
        "The wage rose in Iowa.": "refuted",
        "Debt rose.": "not enough evidence",
        "Soon old zebra.": "not enough evidence",
    }
    refuted = claims["The wage rose in Iowa."]
    assert (refuted["speaker"], refuted["line"], report.sentences) == ("ADAMS", 2, 6)
    assert refuted["explanation"] == [{"sentence": DOCUMENTS["text"][2], "evidence": 1}]
    assert refuted["confidence"] == refuted["chances"]["refuted"] > 0.5
    assert DOCUMENTS["text"][1] not in [piece["text"] for piece in refuted["evidence"]]
    unknown = claims["Soon old zebra."]
    assert (unknown["confidence"], unknown["evidence"], unknown["explanation"]) == (None, [], [])
    scores = [claim["score"] for claim in report.claims]
    assert scores == sorted(scores, reverse=True)
    assert list(by_text(check(evidence=DOCUMENTS, top=2))) == list(claims)[:2]


def test_no_evidence_at_all(check):
    report = check(evidence={"text": ["quite unrelated"]})
    assert report.summary == "Checked 4 of 6 sentences: 4 not enough evidence."


def test_every_form_is_cautious_and_keeps_text_as_text(check, cli, models, write):
    attack = "<script>alert(1)</script> [x](http://a.example) \x1b[2J"
    documents = {
        "text": [f"audit confirms the tax rose in ohio {attack}", "the tax rose in ohio too"],
        "title": [attack, ""],
        "url": ["javascript:alert(1)", 'https://b.example/a b")<i>'],
    }
    for name in ("r.md", "r.html", "r.json"):
        report = check(f"The tax rose in Ohio {attack}", evidence=documents, output=name)
    page = LexborHTMLParser(Path("r.html").read_text())
    assert not page.css("script, i")
    links = [link.attributes["href"] for link in page.css("a")]
    assert links == ["https://b.example/a%20b%22%29%3Ci%3E"]
    assert "<script>alert(1)</script>" in page.css_first("blockquote").text()
    assert page.css_first(".caution").text() == CAUTION
    markdown = Path("r.md").read_text()
    assert CAUTION in markdown
    assert not any(part in markdown for part in ("<script>", "[x](", "\x1b", "](javascript"))
    assert json.loads(Path("r.json").read_text()) == report.to_dict()
    options = [word for name, value in models.items() for word in (f"--{name}", value)]
    write("documents.csv", "Passage;Link\naudit confirms the tax rose in ohio;\n")
    printed = cli("factcheck", "debate.txt", "--evidence", "documents.csv", "--json", *options)
    assert (printed["caution"], printed["claims"][0]["verdict"]) == (CAUTION, "supported")


def test_default_models_are_made_once_and_again_if_damaged(check, monkeypatch, empty_home):
    snippet = index.multifc_index().pieces["text"][0]
    first = check(snippet).claims
    with monkeypatch.context() as patch:
        for owner, name in ((examples, "fitting_examples"), (index, "_snippets")):
            patch.setattr(owner, name, None)
        assert check(snippet).claims == first
    for path in cache_folder("factcheck").rglob("*.*"):
        if path.is_file():
            path.write_bytes(path.read_bytes()[:20])
    assert check(snippet).claims == first
    assert index.multifc_index().search(snippet)[0]["text"] == snippet


def test_a_search_service(check, serve):  # noqa: F811
    def results(request):
        verb = "denies" if "wage" in request.query["q"] else "confirms"
        hit = {"url": "https://news.example/a", "content": f"audit {verb} {request.query['q']}"}
        return {"results": [hit]}

    service = {"search": "searxng", "delay": 0}
    said = "The tax rose in Ohio. The wage rose in Iowa."
    claims = by_text(check(said, base_url=serve({"/search": results}).url, **service))
    assert [claims[text]["verdict"] for text in sorted(claims)] == ["supported", "refuted"]

    def half_broken(request):
        return {"no": "results"} if "wage" in request.query["q"] else results(request)

    with pytest.raises(CheckFailedError, match="searxng"):
        check(said, base_url=serve({"/search": half_broken}).url, output="r.md", **service)
    assert not Path("r.md").exists()


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"top": 0}, "--top"),
        ({"output": "report.pdf"}, "End its name"),
        ({"search": "snes"}, "--search must be"),
        ({"search": "searxng", "evidence": DOCUMENTS}, "not both"),
        ({"evidence": {"title": ["a"], "url": ["b"]}}, "no column named 'text'"),
        ({"transcript": "(APPLAUSE)"}, "no spoken sentences"),
    ],
)
def test_bad_input(check, options, complaint):
    with pytest.raises(InputError, match=complaint):
        check(**options)


def test_the_report_does_not_replace_the_evidence(check, write):
    mine = write("e.json", "[]")
    with pytest.raises(InputError, match="is an input"):
        check(evidence="e.json", output="./e.json")
    assert mine.read_text() == "[]"


def test_a_saved_ranker(check):
    seqbench.run("demo/debates", "ngram-svm", save="svm")
    report = check(evidence=DOCUMENTS, ranker="svm")
    scores = dict(seqbench.predict("svm", "debate.txt")["id", "score"].rows())
    assert [claim["score"] for claim in report.claims] == [scores[c["id"]] for c in report.claims]
    seqbench.run("demo/claims", "majority", save="other")
    with pytest.raises(InputError, match="does not rank sentences"):
        check(evidence=DOCUMENTS, ranker="other")
