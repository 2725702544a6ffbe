"""The collections share transcripts, and a task's test events must leave all of them."""

import pytest

import seqbench
from seqbench.loaders.catalogue import DATASETS

SPEECHES = "us-campaign-speeches-2016"


@pytest.mark.parametrize(
    ("task", "dataset", "gone", "kept"),
    [
        ("debates/clef2018", "claimbuster", ["2016-10-19"], "2012-10-03"),
        (
            "debates/clef2018",
            SPEECHES,
            ["2016-7-21-trump", "2016-07-21 19.30", "2016-9-16-trump", "2016-09-16 18.00"],
            "2016-09-15 10.11",
        ),
        (
            "debates/clef2018",
            "clef2019-checkthat-task1",
            ["20161019", "20160414", "20180916", "20170928", "20182601", "20160722", "20170228"],
            "20160209",
        ),
        ("debates/clef2018", "cw-uspd-2016", ["19_10_2016"], "26_09_2016"),
    ],
)
def test_known_twins_are_dropped(task, dataset, gone, kept, mirror):
    (rows, _), *_ = auxiliary_and_test(task, dataset)
    names = rows["transcript"].unique().str
    assert not any(names.starts_with(name).any() for name in gone)
    assert names.starts_with(kept).any()


@pytest.mark.parametrize("task", ["clef2019", "clef2018", "cw-uspd-2016", "claimbuster"])
def test_no_test_sentence_is_in_the_labellers_data(task, mirror):
    for rows, test in auxiliary_and_test(f"debates/{task}", "claimbuster"):
        assert len(rows) > 15_000
        assert not set(rows["text"].str.to_lowercase()) & set(test["text"].str.to_lowercase())


def auxiliary_and_test(task, dataset):
    seen = []

    class Spy(seqbench.Model):
        kinds = ("ranking",)

        def predict(self, inputs):
            seen.append((self.context.auxiliary(DATASETS[dataset]), inputs))
            return [0] * len(inputs)

    seqbench.run(task, Spy)
    return seen
