"""Claims with evidence, and texts with rationales."""

NAMES = {
    "tweet-sentiment-extraction": "tweets:TWEET_RATIONALES",
    "fever-derived": "fever:FEVER_DERIVED",
    "averitec": "averitec:AVERITEC",
    "politihop": "politihop:POLITIHOP",
}
