"""The figures that the datasets' own documents and official scorers give."""

import lzma
import shutil
import zipfile

import polars as pl
import pytest

import seqbench
from seqbench.benchmarks.catalogue import find_task

pytestmark = pytest.mark.usefixtures("mirror")


def values(result):
    return [score.value for score in result.metrics.values()]


@pytest.fixture
def clef(mirror):
    return mirror / "clef2019-checkthat-task1"


@pytest.mark.parametrize(
    ("task", "model", "expected"),
    [
        ("claims/multifc", "majority", [0.230444, 0.514533, 0.514533]),
        ("sessions/mssd-100k", "last-label", [0.532315, 0.737531]),
        ("sessions/mssd-100k", "majority", [0.411378, 0.547775]),
        (
            "debates/clef2019",
            "majority",
            [0.037280, 0.021010, 0.006803, 0, 0, 0, 0, 0.007143, 0.005714],
        ),
    ],
)
def test_reference_baselines(task, model, expected):
    assert values(seqbench.evaluate(task, seqbench.run(task, model))) == pytest.approx(
        expected, abs=1e-6
    )


def test_viewing_time():
    result = seqbench.evaluate(
        "gaze/fakenewsperception", seqbench.run("gaze/fakenewsperception", "viewing-time")
    )
    assert (result.rows, round(result["auc"], 3)) == (119, 0.631)


@pytest.mark.parametrize(
    ("file", "gold", "expected"),
    [
        ("scorer_examples/task1_gold", "20160926_1pres", [1, 1, 1, 1, 1, 1, 1, 1, 0.74]),
        (
            "scorer_examples/task1_random_baseline",
            "20160926_1pres",
            [0.024216, 0.017241, 0, 0, 0, 0, 0, 0, 0],
        ),
        (
            "baseline_outputs/task1_ngram_baseline",
            "20190108_oval_office",
            [0.261389, 0.333333, 0.222222, 0, 0.333333, 0.2, 0.2, 0.25, 0.18],
        ),
        (
            "baseline_outputs/task1_random_baseline",
            "20190108_oval_office",
            [0.162581, 0.333333, 0.111111, 0, 0.333333, 0.2, 0.1, 0.1, 0.14],
        ),
    ],
)
def test_official_scorer_on_one_transcript(clef, file, gold, expected):
    result = seqbench.evaluate(
        "debates/clef2019", clef / f"{file}.tsv", gold=clef / f"training/{gold}.tsv"
    )
    assert values(result) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("run", "expected"),
    [
        (None, [0.029382, 0.040097, 0.018587, 0, 0, 0, 0, 0.014286, 0.028571]),
        ("contrastive2", [0.029768, 0.048768, 0.028504, 0, 0, 0, 0.014286, 0.021429, 0.028571]),
    ],
)
def test_official_scorer_on_the_mock_submission(clef, run, expected):
    archive = clef / "submission_instance.zip"
    zipfile.ZipFile(archive).extractall("team/deep")
    packed_gold = shutil.make_archive("gold", "zip", clef, "test_annotated")
    for source, gold in (
        (archive, None),
        ("team", clef / "test_annotated"),
        (archive, packed_gold),
    ):
        result = seqbench.evaluate("debates/clef2019", source, gold=gold, run=run)
        assert values(result) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    "file",
    [
        "scorer_examples/task1_not_all_lines",
        "scorer_examples/task1_other_line_number",
        "format_examples/task1_NOTOK_0",
        "format_examples/task1_NOTOK_DUP_LINE_NUM",
        "format_examples/task1_NOTOK_MISSING_ID",
    ],
)
def test_what_the_official_scorer_refuses(clef, file):
    with pytest.raises(seqbench.InputError, match=r"missing|extra|repeated"):
        seqbench.evaluate(
            "debates/clef2019", clef / f"{file}.tsv", gold=clef / "training/20160926_1pres.tsv"
        )


def test_claimbusters_scores_on_cw_uspd():
    scores = find_task("debates/cw-uspd-2016").scan("test").select("id", score="claimbuster_score")
    result = seqbench.evaluate("debates/cw-uspd-2016", scores)
    found = [result[key] for key in ("map", "r_precision", "p@5", "p@10", "p@20", "p@50")]
    assert found == pytest.approx([0.317709, 0.347748, 0.5, 0.55, 0.4875, 0.405], abs=1e-6)


def test_multifc_by_line_follows_the_official_dev_file(mirror, write):
    official = mirror / "multifc/dev.tsv.xz"
    lines = lzma.decompress(official.read_bytes()).decode().split("\n")[:-1]
    labels = write("dev.predict", "\n".join(line.split("\t")[2] for line in lines))
    for options in ({"split": "dev"}, {"gold": official}):
        result = seqbench.evaluate("claims/multifc", labels, **options)
        assert (result.rows, result["macro_f1"], result.notes["groups"]) == (3493, 1, 26)
    with pytest.raises(seqbench.InputError, match="row order of the test split is not known"):
        seqbench.evaluate("claims/multifc", labels)


def test_mssd_logs_as_gold(mirror, write):
    log = mirror / "mssd-fragments/training_set/very_small.csv"
    lengths = pl.read_csv(log).unique("session_id", maintain_order=True)["session_length"]
    always = write("always.txt", "".join("1" * ((length + 1) // 2) + "\n" for length in lengths))
    for gold in (log, log.parent):
        result = seqbench.evaluate("sessions/mssd-100k", always, gold=gold)
        assert values(result) == pytest.approx([0.322166, 0.363636], abs=1e-6)
