"""Two audience-based measures of the slant of web domains."""

import polars as pl

from seqbench.loaders.loader import Download, Loader, Splits
lazy from seqbench.loaders.raw import RawFiles

_FOLDER = (
    "https://raw.githubusercontent.com/gitronald/domains/"
    "39a6f5488764b8a85685df278191c73269997adf/data/"
)


def read(raw: RawFiles) -> Splits:
    facebook = raw.table("bakshy2015.csv").select(
        id="domain",
        facebook_slant=pl.col("bakshy_avg_align").cast(float),
        is_news=pl.col("bakshy_is_news") == "1",
    )
    twitter = raw.table("bias_scores.csv").select(
        id="domain",
        twitter_slant=pl.col("score").cast(float),
        twitter_accounts=pl.col("rounded_n_accts").cast(pl.Int64),
    )
    return {"train": facebook.join(twitter, "id", "full", coalesce=True).sort("id")}


OUTLET_SLANT = Loader(
    name="outlet-slant",
    version="1.0.0",
    summary="The slant of web domains, by who shared them on Facebook (495) and Twitter (19,022).",
    homepage="https://github.com/gitronald/domains",
    licence="The Twitter scores are for research only, with citation. The others state none.",
    may_redistribute=False,
    citation="Bakshy, Messing and Adamic (2015). Exposure to ideologically diverse news and "
    "opinion on Facebook. Science. Robertson, Jiang, Joseph, Friedland, Lazer and Wilson (2018). "
    "Auditing Partisan Audience Bias within Google Search. CSCW.",
    downloads=(
        Download(
            _FOLDER + "bias_scores/bias_scores.csv",
            "3b0120bd46511338f08bc4b9333b6d2ec01205d316b43b0594eda059457efea6",
        ),
        Download(
            _FOLDER + "domain_coding/bakshy2015.csv",
            "2f70a7047c4940d61541b55ad926a6ad2b55c37f55503b1c21cc12bdc04d4b07",
        ),
    ),
    features={
        "id": "The domain",
        "facebook_slant": "The mean declared ideology of its sharers, from -1 (left) to 1 (right)",
        "is_news": "False for platforms and satire. Null where there is no Facebook slant",
        "twitter_slant": "From -1 (shared by Democrats only) to 1 (by Republicans only)",
        "twitter_accounts": "How many accounts shared it, rounded",
    },
    read=read,
    fingerprints={"train": "a7a5efaaf625b59b"},
    notes=(
        "A slant describes who shares a domain, not what it writes. Both are from the USA.",
        "The Facebook table is a third party's copy, which averages the `www.` and bare forms of "
        "a domain and adds `is_news`. Many of the Twitter domains are not news.",
    ),
)
