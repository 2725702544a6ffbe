"""Tags and similar articles."""

NAMES = {
    "news/reuters-tags": "reuters_tags:TASK",
    "news/reuters-similarity": "reuters_similarity:TASK",
    "news/basil-stories": "basil_stories:TASK",
}
