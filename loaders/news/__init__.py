"""News articles."""

NAMES = {
    "reuters-tags": "reuters_tags:REUTERS_TAGS",
    "reuters-triplets": "reuters_triplets:REUTERS_TRIPLETS",
    "basil": "basil:BASIL",
    "lastfm-tags": "lastfm_tags:LASTFM_TAGS",
}
