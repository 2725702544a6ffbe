"""Articles, kinds and channels from users' logs."""

from datetime import UTC, datetime

import numpy as np
import polars as pl
import pytest

import seqbench
from seqbench.analyses.segregation.articles import articles_read
from seqbench.analyses.segregation.channels import channel_of
from seqbench.analyses.segregation.reading import read_log, read_slants
from seqbench.loaders.audiences.webtrack import WEBTRACK_SAMPLE
from seqbench.loaders.store import scan_split

SLANTS = {"left.example": -0.5, "right.example": 0.5, "blog.right.example": 0.9, "aol.com": 0.0}
NOON = 1_711_886_400


def read(slants=SLANTS, **columns):
    log = pl.DataFrame({"reader": "a"} | columns)
    return articles_read(read_log(log), slants, 300)


def test_kinds_and_outlets_by_address():
    expected = {
        "https://www.left.example/2024/03/vote.html": ("left.example", "news"),
        "https://LEFT.example/2024/03/vote.html?utm_source=x#top": None,
        "left.example:443/Opinion/why/": ("left.example", "opinion"),
        "https://opinion.left.example/a-view": ("left.example", "opinion"),
        "https://left.example/politics/public-opinion-shifts": ("left.example", "news"),
        "https://left.example/?p=12": ("left.example", "news"),
        "https://left.example/?p=13": ("left.example", "news"),
        "https://m.blog.right.example/post": ("blog.right.example", "news"),
        "https://left.example/": None,
        "https://left.example/?fbclid=1": None,
        "https://left.example/section/opinion/": None,
        "https://left.example/sports/the-final": None,
        "https://notleft.example/story": None,
        "https://left.example@other.example/story": None,
        "https://mail.aol.com/inbox": None,
    }
    found, _ = read(url=list(expected), referrer="")
    assert {url: (outlet, kind) for url, outlet, kind in found["url", "outlet", "kind"].rows()} == {
        url: value for url, value in expected.items() if value
    }


def test_channels_by_referrer():
    expected = {
        "": "direct",
        "(none)": "direct",
        "https://m.left.example/": "direct",
        "https://t.co/abc": "social",
        "https://l.facebook.com/l.php": "social",
        "https://mail.google.com/": "social",
        "https://www.google.co.uk/": "search",
        "android-app://com.google.android.googlequicksearchbox/": "search",
        "https://r.search.yahoo.com/x": "search",
        "https://news.google.com/": "aggregator",
        "https://www.yahoo.com/": "aggregator",
        "https://docs.google.com/": "other",
        "https://right.example/story": "other",
    }
    urls = [f"left.example/story-{at}" for at in range(len(expected))]
    found, _ = read(url=urls, referrer=list(expected))
    assert dict(zip(expected, found["channel"], strict=True)) == expected


def test_channels_by_the_page_before():
    visits = [
        ("a", "phone", 0, "google.com/search"),
        ("a", "desk", 5, "left.example/other-device"),
        ("b", "phone", 6, "left.example/other-reader"),
        ("a", "phone", 300, "left.example/searched"),
        ("a", "phone", 310, "left.example/read-on"),
        ("a", "phone", 320, "twitter.com"),
        ("a", "phone", 621, "left.example/too-late"),
        ("a", "phone", 9000, "left.example/shared?fbclid=x"),
    ]
    reader, device, seconds, url = zip(*reversed(visits), strict=True)
    found, _ = read(reader=reader, device=device, time=np.add(seconds, NOON), url=url)
    assert len(found) == 6
    assert dict(found.filter(pl.col("channel") != "direct")["url", "channel"].rows()) == {
        "left.example/searched": "search",
        "left.example/shared?fbclid=x": "social",
    }


def test_channels_agree_with_a_published_list_of_domains(mirror):
    theirs = {"search": "search", "facebook": "social", "twitter": "social", "ebay": None}
    domains = scan_split(WEBTRACK_SAMPLE, "domains").filter(pl.col("type").is_in(list(theirs)))
    rows = domains.select("type", channel_of(pl.col("domain"))).collect().rows()
    assert len(rows) == 47
    assert all(theirs[kind] == channel for kind, channel in rows)


def test_own_kinds_and_channels_win():
    urls = ["left.example/opinion/a", "left.example/b", "left.example/opinion/c", "left.example/d"]
    kinds, channels = ["News", "other", None, "opinion"], ["Search", None, None, "social"]
    found, _ = read(url=urls, kind=kinds, channel=channels)
    assert found["kind", "channel"].rows() == [
        ("news", "search"),
        ("opinion", "direct"),
        ("opinion", "social"),
    ]


def test_a_log_of_domains_counts_every_visit():
    found, notes = read(domain=["left.example"] * 3, referrer="")
    assert len(found) == 3
    assert "no paths" in notes[1]


@pytest.mark.parametrize("is_telling", [True, False])
def test_opinion_by_text_where_the_address_does_not_say(is_telling):
    dice = np.random.default_rng(0)
    outlet, is_opinion = np.arange(500) % 5, dice.random(500) < 0.3
    cues = np.where(is_opinion & is_telling, "we must", "officials said")
    sections = np.where(is_opinion & (outlet > 0), "opinion", "story")
    found, notes = read(
        {f"o{at}.example": at for at in range(5)},
        url=[f"o{outlet[at]}.example/{sections[at]}/a-{at}" for at in range(500)],
        title=[f"{cue} w{dice.integers(10**6)}" for cue in cues],
        referrer="",
    )
    expected = is_opinion if is_telling else sections == "opinion"
    assert ((found["kind"] == "opinion").to_numpy() == expected).mean() > (
        0.97 if is_telling else 0.999
    )
    assert ("so it was not used" in notes[1]) != is_telling


@pytest.mark.parametrize(
    "time",
    [
        NOON,
        f"{NOON}000",
        "2024-03-31T12:00:00Z",
        "2024-03-31 14:00:00+02:00",
        "2024-03-31 12:00:00.000 UTC",
        "31.03.2024 12:00",
        "31/03/24 12:00",
        "3/31/2024 12:00 PM",
        "March 31, 2024 12:00:00",
        datetime(2024, 3, 31, 12, tzinfo=UTC),
    ],
)
def test_spellings_of_a_time(time):
    assert read_log({"User ID": ["a"], "URL": ["x"], "Timestamp": [time]})["time"][0] == NOON


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"time": ["01/02/2024 10:00"]}, "day or with the month"),
        ({"time": ["2024-03-31"]}, "no day and time of day"),
        ({"time": [45382.5]}, "no Unix time"),
        ({"when": [1]}, "cannot be told"),
        ({"channel": ["radio"]}, "unknown channel"),
        ({"referrer": [""], "reader": [None]}, "blank reader"),
        ({"referrer": [""], "url": ["elsewhere.example/a"]}, "No visit is to an outlet"),
    ],
)
def test_bad_logs(change, message):
    with pytest.raises(seqbench.InputError, match=message):
        read(**{"url": ["left.example/a"]} | change)


def test_slants(write):
    sheet = write(
        "s.csv", "Outlets\n\nDomain;Score\nhttps://www.A.example/;-0,5\nb.example;1\nc.ex;"
    )
    assert read_slants(sheet) == {"a.example": -0.5, "b.example": 1}
    for domains, message in [(["a.ex", "www.a.ex"], "several"), (["a.ex", "The B"], "no plain")]:
        with pytest.raises(seqbench.InputError, match=message):
            read_slants({"domain": domains, "slant": [0, 1]})


def test_shares_need_a_centre_and_a_log_is_never_replaced(cli, write):
    log = write("log.csv", "reader,url,referrer\n=1+1,a.example/story,\n")
    words = (
        "analyse",
        "segregation",
        log,
        "--slants",
        write("s.csv", "a.example,0.2\nb.example,0.7"),
    )
    assert "--centre" in cli(*words, status=2)
    assert "would be replaced" in cli(*words, "--centre", 0.5, "-o", "log.csv", status=2)
    assert "too small" in cli(*words, "--centre", 0.5, "-o", "out.csv")
    assert pl.read_csv("out.csv")["reader"].to_list() == ["'=1+1"]
