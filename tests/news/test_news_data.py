import polars as pl
import pytest

import seqbench
from seqbench.benchmarks.catalogue import find_task
from seqbench.loaders.news.reuters import articles
from seqbench.loaders.raw import RawFiles

SGML = b"""<REUTERS TOPICS="YES" LEWISSPLIT="TEST" CGISPLIT="X" OLDID="1" NEWID="7">
<DATE> 9-APR-1987 00:02:59.13&#5;&#5;RM</DATE>
<TOPICS><D>wheat</D><D>grain</D><D>wheat</D></TOPICS>
<PLACES></PLACES><PEOPLE></PEOPLE><ORGS><D>ec</D></ORGS><EXCHANGES></EXCHANGES>
<TEXT>&#2;
<TITLE>MILL &lt;M> GROWS</TITLE><BODY>Z\xfcrich mills
grew.
    They sold more.
 Reuter
&#3;</BODY></TEXT>
</REUTERS>"""


def test_the_quirks_of_the_sgml(write):
    row = articles(RawFiles([write("raw/reut2-000.sgm", SGML).parent])).row(0, named=True)
    assert (row["id"], str(row["date"]), row["modapte"]) == ("7", "1987-04-09 00:02:59", "test")
    assert (row["title"], row["body"]) == ("MILL <M> GROWS", "Zürich mills grew.\nThey sold more.")
    assert (row["topics"], row["places"], row["orgs"]) == (["grain", "wheat"], [], ["ec"])


@pytest.mark.usefixtures("mirror")
def test_triplets_are_as_described():
    tagged = find_task("news/reuters-tags").scan("test").collect()
    tags = dict(tagged["text", "item"].rows())
    topics = set(seqbench.inputs("news/reuters-tags", "items").filter(set="topics")["item"])
    rows = find_task("news/reuters-similarity").scan("test").collect()
    assert rows.group_by("triplet").agg(pl.col("label").sort())["label"].unique().to_list() == [
        [0, 1]
    ]
    for test, anchor, text, label in rows["test", "anchor", "text", "label"].rows():
        if test == "lead":
            assert (f"{anchor}\n{text}" in tags) == label
        else:
            assert bool(set(tags[anchor]) & set(tags[text]) & topics) == label
    learned_from = seqbench.inputs("news/reuters-similarity", "articles")["text"]
    assert not any(text in learned_from for text in rows["anchor"].unique())


@pytest.mark.usefixtures("mirror")
def test_an_event_has_three_outlets_in_one_fold():
    rows = find_task("news/basil-stories").scan("test").collect()
    events = rows.group_by("event").agg(pl.col("outlet", "fold").n_unique())
    assert events.drop("event").rows() == [(3, 1)] * 100
    pairs = rows.explode("item").join(rows, left_on="item", right_on="key")
    assert len(pairs.filter(pl.col("event") == pl.col("event_right"))) == 600
