"""Our reader of samples and our detectors, held to pymovements."""

import numpy as np
import polars as pl
import pymovements
import pytest

from seqbench.loaders.gaze.lab.asc_samples import asc_samples
from seqbench.loaders.gaze.lab.detectors import by_dispersion, by_velocity


def spans(events):
    return events.frame.select("onset", "offset").to_numpy().tolist()


@pytest.mark.parametrize("seed", range(8))
def test_detectors_find_the_fixations_of_pymovements(seed):
    random = np.random.default_rng(seed)
    jumps = random.integers(-30, 30, (400, 2)) * (random.random((400, 1)) < 0.01 * seed)
    points = (jumps.cumsum(0) + random.integers(-3, 4, (400, 2))).astype(float)
    least, velocities = 2 + seed, np.diff(points, axis=0)
    for threshold in (5, 12, 20):
        expected = spans(pymovements.events.idt(points, None, least, threshold))
        assert by_dispersion(points, least, threshold).tolist() == expected
        expected = spans(pymovements.events.ivt(velocities, None, 1, threshold))
        assert by_velocity(velocities, threshold).tolist() == expected != []
    assert by_dispersion(points[: least - 1], least, 50).tolist() == []


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["binocular", "monocular_no_dummy"])
def test_real_samples_are_those_of_pymovements(mirror, name):
    file = mirror / "eyetracker-exports" / f"eyelink_{name}_example.asc"
    x, y = (pl.col("pixel").list.gather_every(2, axis).list.mean() for axis in (0, 1))
    expected = pymovements.gaze.from_asc(file).samples.select(pl.col("time").cast(float), x=x, y=y)
    assert asc_samples(pl.scan_lines(file)).rows() == expected.rows()


def test_each_block_says_how_many_eyes_it_has():
    lines = [
        "SAMPLES\tGAZE\tLEFT\tRIGHT\tRATE\t500.00",
        "1\t 10.0\t 20.0\t 900.0\t 12.0\t 24.0\t 900.0\t.....",
        "3\t .\t .\t 0.0\t 12.0\t 24.0\t 900.0\t.....",
        "SAMPLES\tGAZE\tRIGHT\tRATE\t500.00",
        "5 -10.0 20.0 900.0 127.0 5.0 ...\r",
        "7\tinf\tnan",
    ]
    found = asc_samples(pl.LazyFrame({"line": lines})).rows()
    assert found == [(1, 11, 22), (3, 12, 24), (5, -10, 20), (7, None, None)]
