"""News articles."""

NAMES = {
    "reuters-tags": "reuters_tags:REUTERS_TAGS",
    "reuters-triplets": "reuters_triplets:REUTERS_TRIPLETS",
    "reuters-headlines": "reuters_headlines:REUTERS_HEADLINES",
    "basil": "basil:BASIL",
    "lastfm-tags": "lastfm_tags:LASTFM_TAGS",
}
