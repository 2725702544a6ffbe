"""The headlines that the readers of Hansen et al. 2020 saw."""

import polars as pl

from seqbench.loaders.loader import Download, Loader, Splits
from seqbench.loaders.raw import RawFiles, unquoted_tsv
from seqbench.loaders.splits import hashed


def read(raw: RawFiles) -> Splits:
    line = pl.col("line").str.strip_chars()
    rows = (
        unquoted_tsv({"statements.txt": raw.read("statements.txt")}, ["line"])
        .select(
            # The practice headlines come before the first screen's number, and so get none.
            screen=line.cast(pl.Int64, strict=False).forward_fill(),
            text=line.str.extract(r"^(.+?)\s+\([TF]\)$"),
            label=line.str.ends_with("(F)").cast(pl.Int64),
        )
        .drop_nulls()
        .with_columns(
            id=hashed(pl.col("text")),
            area=pl.int_range(1, pl.len() + 1).over("screen"),
            length=pl.col("text").str.count_matches(r"\S+").cast(pl.Int64),
        )
        .with_columns(position=pl.col("area").replace_strict({1: "top", 2: "middle", 3: "bottom"}))
    )
    return {"stimuli": rows}


HEADLINES = Loader(
    name="headline-gaze-stimuli",
    version="1.0.0",
    summary="108 news headlines on 36 screens, one false on each. It holds no gaze.",
    homepage="https://github.com/Varyn/Factuality_Checking_News_Headlines_EyeTracking",
    licence="None is stated.",
    may_redistribute=False,
    citation="Hansen, Hansen, Simonsen, Larsen, Alstrup and Lioma (2020). Factuality Checking in "
    "News Headlines with Eye Tracking. SIGIR.",
    downloads=(
        Download(
            "https://raw.githubusercontent.com/Varyn/Factuality_Checking_News_Headlines_EyeTracking"
            "/dde02b3eacb78719d99fd9757d94d5e99141110a/statements.txt",
            "994630d4450fcd5eeae653f4309ee01ff41c39104e871b3a6e93a7d3dafec237",
        ),
    ),
    features={
        "id": "A hash of the headline",
        "screen": "From 1 to 36",
        "area": "Its place in the screen's list, from 1 to 3",
        "position": "That place as `top`, `middle` or `bottom`",
        "text": "The headline",
        "length": "The number of words",
        "label": "1 for false, 0 for true",
    },
    read=read,
    fingerprints={"stimuli": "a3d272a4ac1f782a"},
    notes=(
        "Stimuli for a new study, without the three practice headlines. Words such as `least` and "
        "`worst` give the label away, so this is no benchmark for text models.",
    ),
)
