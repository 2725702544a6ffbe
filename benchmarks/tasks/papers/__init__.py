"""Completing sets of citations and labels."""

NAMES = {
    "papers/vispub-citations": "item_sets:CITATIONS",
    "news/reuters-labels": "item_sets:LABELS",
}
