"""What fuzzing found in page extraction."""

import json
import time

import pytest

import seqbench
from seqbench.crawlers.jobs import BadReplyError
from seqbench.crawlers.pages.links import links_of
from seqbench.crawlers.pages.parsing import MAX_OPEN_ELEMENTS

CHECK = "<p>Claim: Big Moon</p><p>Verdict: False</p>"
REVIEW = (
    '<div itemscope itemtype="http://schema.org/ClaimReview">'
    '<p itemprop="claimReviewed">Big Moon</p></div>'
)


@pytest.mark.parametrize(
    "page",
    [
        "<p>Claim: Big Moon" * 1_500,
        '<p itemscope itemtype="http://schema.org/Comment">Hello</p>' * 12_000 + REVIEW,
        CHECK + "<xmp>" + "<!--" * 30_000,
    ],
    ids=["claims", "microdata", "open comments"],
)
def test_time_does_not_grow_with_the_square_of_a_page(page):
    seqbench.extract(REVIEW)  # the imports
    started = time.process_time()
    assert [claim["claim"] for claim in seqbench.extract(page)] == ["Big Moon"]
    assert time.process_time() - started < 2


def test_the_limit_on_open_elements():
    assert len(seqbench.extract("<span>" * MAX_OPEN_ELEMENTS + CHECK)) == 1
    assert len(seqbench.extract("<span></span><p>" * 2 * MAX_OPEN_ELEMENTS + CHECK)) == 1
    with pytest.raises(seqbench.InputError, match="elements open at once"):
        seqbench.extract("<span>" * (MAX_OPEN_ELEMENTS + 1) + CHECK)


def test_a_sitemap_with_no_root_is_damaged():
    with pytest.raises(BadReplyError, match="damaged sitemap"):
        links_of(b"1 <urlset></urlset>", "https://example.org/sitemap.xml")


def test_a_post_with_no_link_has_no_url():
    (claim,) = seqbench.extract(json.dumps({"content": {"rendered": CHECK}}))
    assert claim["url"] is None


def record(fields, body=CHECK):
    reply = (
        f"HTTP/1.1 200 OK\r\ncontent-type: text/html\r\ncontent-length: {len(body)}\r\n\r\n{body}"
    )
    head = f"WARC/1.0\r\nWARC-Type: response\r\n{fields}Content-Length: {len(reply)}"
    return f"{head}\r\n\r\n{reply}\r\n\r\n"


def job(**fields):
    return f"WARC-Target-URI: https://example.org/a\r\nSeqbench-Job: {json.dumps(fields)}\r\n"


def test_a_bad_reply_in_an_archive_hides_no_other(write):
    bad = record(job(key="a", kind="google", url="https://example.org/a"), "{")
    assert len(seqbench.extract(write("a.warc", bad + record(job())))) == 1


@pytest.mark.parametrize("fields", ["", job(kind="article"), job().replace("{}", "[]")])
def test_damaged_records_of_an_archive(fields, write):
    with pytest.raises(seqbench.InputError, match="is damaged"):
        seqbench.extract(write("a.warc", record(fields)))
