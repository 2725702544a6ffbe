"""The model and its measures, against statsmodels, definitions and planted values."""

import numpy as np
import polars as pl
import pytest
from statsmodels.regression.mixed_linear_model import MixedLM

import seqbench
from seqbench.analyses.segregation.measures import (
    DIFFERENCES,
    EXPOSURE,
    SEGREGATION,
    WITHIN,
    measure,
)
from seqbench.analyses.segregation.polarity import fit
from seqbench.analyses.segregation.simulation import simulate

CELL = ["kind", "channel"]


def direct_news(readers, slants):
    rows = pl.DataFrame({"reader": readers, "slant": slants})
    return rows.with_columns(kind=pl.lit("news"), channel=pl.lit("direct"))


def test_the_fit_is_that_of_statsmodels():
    articles = simulate(80).articles
    tables, polarities = measure(articles, 0, 0, 3)
    for cell in ({"kind": "opinion", "channel": "social"}, {}):
        own = articles.filter(True, **cell)
        theirs = MixedLM(own["slant"].to_numpy(), np.ones((len(own), 1)), own["reader"].to_numpy())
        theirs = theirs.fit(method="bfgs", gtol=1e-8)
        ours = [
            tables[name].filter(**cell or dict.fromkeys(CELL, "all"))["value"].item()
            for name in (SEGREGATION, WITHIN)
        ]
        assert ours == pytest.approx(np.sqrt([2 * theirs.cov_re[0, 0], theirs.scale]), rel=1e-5)
    for reader, polarity in polarities.rows():
        expected = theirs.fe_params[0] + theirs.random_effects[reader].iloc[0]
        assert polarity == pytest.approx(expected, abs=1e-5)


def test_a_block_left_out_is_a_fit_without_it():
    dice = np.random.default_rng(0)
    counts, blocks = dice.integers(1, 9, 60), np.arange(60) % 5
    sums = counts, dice.normal(size=60), (counts - 1) * dice.random(60), blocks
    whole, part = fit(*sums, 5), fit(*(column[blocks != 2] for column in sums), 5)
    assert (whole.between[3], whole.within[3]) == pytest.approx((part.between[0], part.within[0]))


def test_planted_values_come_back_from_a_raw_log():
    made_up = simulate(3000, seed=1)
    found = seqbench.analyse("segregation", made_up.log(), slants=made_up.slants, neutral=0)
    for title, truth in {
        SEGREGATION: "segregation",
        WITHIN: "within",
        EXPOSURE: "exposure",
    }.items():
        rows = found[title].join(made_up.truth(), CELL)
        width = rows["high"] - rows["low"]
        assert len(rows) == 8
        assert width.max() < 0.06
        assert ((rows["value"] - rows[truth]).abs() < 0.8 * width).all()
    gaps = found[DIFFERENCES].filter(measure="segregation", kind="news")
    assert (gaps["low"] > 0).to_list() == [True, True, False]
    assert gaps["high"][2] < 0
    assert not any("sample is too small to" in note for note in found.notes)


def test_intervals_cover_the_truth():
    inside = []
    for seed in range(16):
        made_up = simulate(200, seed)
        tables, _ = measure(made_up.articles, 0, 0, 50)
        for title, truth in {SEGREGATION: "segregation", WITHIN: "within"}.items():
            rows = tables[title].drop_nulls().join(made_up.truth(), CELL)
            inside += rows[truth].is_between(rows["low"], rows["high"]).to_list()
    assert 0.9 < np.mean(inside) < 0.99


def test_exposure_by_its_definition():
    dice = np.random.default_rng(0)
    articles = direct_news(dice.integers(12, size=70), dice.choice([0.25, 0.5, 0.55, 0.75], 70))
    shares = []
    for _, own in articles.group_by("reader"):
        slants = own["slant"].to_numpy() - 0.5
        crossed = [
            {-1: 1, 0: 0.5, 1: 0}[np.sign(slant * np.delete(slants, at).sum().round(6))]
            for at, slant in enumerate(slants)
            if abs(slant) > 0.1 and len(slants) > 1
        ]
        shares += [np.mean(crossed)] if crossed else []
    found = measure(articles, 0.5, 0.1, 3)[0][EXPOSURE].row(0, named=True)
    assert (found["readers"], found["value"]) == (len(shares), pytest.approx(np.mean(shares)))


def test_readers_who_never_vary_or_never_differ():
    readers, own = np.repeat(np.arange(60), 4), np.linspace(-1, 1, 60)
    loyal = measure(direct_news(readers, own[readers]), 0, 0, 50)[0]
    assert loyal[SEGREGATION]["value"][0] == pytest.approx(2**0.5 * own.std(ddof=1))
    assert loyal[WITHIN]["value"][0] == pytest.approx(0, abs=1e-6)
    alike = measure(direct_news(readers, np.tile([-1, -0.5, 0.5, 1], 60)), 0, 0, 50)[0]
    value, low, high = alike[SEGREGATION]["value", "low", "high"].row(0)
    assert value == low == 0 < high
    one_outlet = measure(direct_news(readers, np.full(240, 0.3)), 0, 0, 50)[0]
    assert one_outlet[SEGREGATION]["value"][0] == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(("readers", "is_small"), [(49, True), (50, False)])
def test_a_small_sample_is_called_small(cli, readers, is_small):
    found = cli("analyse", "segregation", "--simulate", readers, "--json")
    assert ("too small to estimate" in found["notes"][0]) == is_small
    assert (SEGREGATION in found["tables"]) != is_small
    assert "made-up" in " ".join(found["notes"])


def test_the_picture_and_the_articles_are_written(cli, tmp_path):
    cli("analyse", "segregation", "--simulate", 60, "--plot", "a.svg", "-o", "a.csv")
    assert "Exposure to the other side" in (tmp_path / "a.svg").read_text()
    written = pl.read_csv("a.csv").join(simulate(60).articles, "url")
    assert len(written) == len(simulate(60).articles)
    assert written[CELL].rows() == written["kind_right", "channel_right"].rows()


def test_the_real_sample_is_too_small(mirror):
    found = seqbench.analyse("segregation")
    assert "too small to estimate segregation: it has 4 readers" in found.notes[0]
    assert SEGREGATION not in found.tables
