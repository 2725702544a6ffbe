"""Papers and their citations."""

NAMES = {
    "vispubdata": "vispubdata:VISPUBDATA",
    "vispub-citations": "vispub_citations:VISPUB_CITATIONS",
    "reuters-labels": "reuters_labels:REUTERS_LABELS",
}
