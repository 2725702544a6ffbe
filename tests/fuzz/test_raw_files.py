"""What fuzzing found in the datasets' readers."""

import io
import json

import numpy as np
import pytest

import seqbench
from tools.fuzz.case import write_files
from tools.fuzz.raw_samples import CRAWL, sample

RATINGS, MOVIES = "userId,movieId,rating,timestamp\n", "movieId,title,genres\n1,A,B\n"
SLANTS = {"bakshy2015.csv": "domain,bakshy_avg_align,bakshy_is_news\na.org,0.5,1\n"}
SCORES = "domain,score,rounded_n_accts\n"
TWEETS = "tweet_id,text,veracity,topic,timestamp\n"
ARTICLE = {"title": "A", "body-paragraphs": [], "triplet-uuid": [1], "source": "B"}


def overstated_array():
    header = {"descr": "<i8", "fortran_order": False, "shape": (10**15, 3)}
    np.lib.format.write_array_header_1_0(content := io.BytesIO(), header)
    return content.getvalue()


@pytest.mark.parametrize(
    ("dataset", "files", "cause"),
    [
        ("movielens-latest-small", {"ratings.csv": RATINGS, "movies.csv": MOVIES}, "has no rows"),
        ("movielens-latest-small", {"ratings.csv": RATINGS + ",1,4,9\n"}, "no userId in its row 1"),
        ("pheme-rumours", {"processed-pheme.csv": TWEETS + "1,,,ferguson,x\n"}, "no text"),
        ("reuters-labels", {"reut2-000.sgm": "<REUTERS ></REUTERS>"}, "no id"),
        ("outlet-slant", SLANTS | {"bias_scores.csv": SCORES + "a.org,inf,1\n"}, "infinite"),
        ("outlet-slant", SLANTS | {"bias_scores.csv": SCORES + ",1,1\n"}, "id is blank"),
        ("averitec", {"dev.json": "[" * 100_000}, "not in the format"),
        ("basil", {"articles/a_1.json": json.dumps(ARTICLE)}, "not an article"),
        ("foursquare-nyc", {"NYC.npy": overstated_array()}, "no whole NYC.npy"),
    ],
)
def test_damaged_raw_files(dataset, files, cause, write, tmp_path, empty_home):
    for name, content in files.items():
        write(f"raw/{name}", content)
    with pytest.raises(seqbench.InputError, match=cause):
        seqbench.build_dataset(dataset, tmp_path / "raw")


@pytest.mark.parametrize("types", [b"{", b'{"a": "S", "b": 1}'])
def test_fevers_table_of_types(types, mirror, tmp_path, empty_home):
    write_files(tmp_path / "raw", sample("fever-derived") | {"sufficient_facts/types.json": types})
    with pytest.raises(seqbench.InputError, match="not a JSON object of texts"):
        seqbench.build_dataset("fever-derived", tmp_path / "raw")


@pytest.mark.parametrize(
    ("dataset", "file", "old", "new", "cause"),
    [
        ("multifc", "claims.jsonl", b'"url"', b'"other"', "no url"),
        ("us-campaign-speeches-2016", "transcripts.jsonl", b"made-up", b"other", "is lost"),
    ],
)
def test_damaged_crawls(dataset, file, old, new, cause, tmp_path, empty_home):
    write_files(tmp_path / "raw", sample(CRAWL) | {file: sample(CRAWL)[file].replace(old, new)})
    with pytest.raises(seqbench.InputError, match=cause):
        seqbench.build_dataset(dataset, tmp_path / "raw")


def test_a_crawl_that_lost_its_claims(tmp_path, empty_home):
    write_files(tmp_path / "raw", sample(CRAWL))
    (tmp_path / "raw" / "claims.jsonl").unlink()
    with pytest.raises(seqbench.InputError, match="Write it again"):
        seqbench.build_dataset("multifc", tmp_path / "raw")
