"""What fuzzing found in eye-trackers' files."""

import polars as pl
import pytest

import seqbench

START = "START\t100 \tLEFT\tEVENTS\n"
EARLY, LATE = "EFIX L 100 299 200 10.0 20.0 900\n", "EFIX L 330 529 200 10.0 20.0 900\n"


def test_fixations_out_of_order_give_the_same_gaze_duration(write):
    out = seqbench.import_gaze(write("p.asc", START + LATE + EARLY), out="out")
    assert pl.read_csv(out / "measures.csv")["total_gaze_duration"].to_list() == [430]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (START + EARLY.replace("10.0", "inf"), "no whole fixation"),
        (START + EARLY.replace("100", "x"), "no whole fixation"),
        ("duration,x\n1e308,1\n1e308,2\n", "far too large"),
    ],
)
def test_numbers_that_no_tracker_writes(content, cause, write):
    with pytest.raises(seqbench.InputError, match=cause):
        seqbench.import_gaze(write("p.txt", content), out="out")


def test_a_zero_byte_in_the_first_line_of_an_asc_file(write):
    out = seqbench.import_gaze(write("p.asc", "MSG\t1 a\0b\n" + START + EARLY), out="out")
    assert pl.read_parquet(out / "fixations.parquet")["duration"].to_list() == [200]
