"""Who reads and shares what."""

NAMES = {
    "outlet-slant": "outlet_slant:OUTLET_SLANT",
    "webtrack-sample": "webtrack:WEBTRACK_SAMPLE",
    "political-retweets": "political_retweets:POLITICAL_RETWEETS",
}
