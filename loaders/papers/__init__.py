"""Papers and their citations."""

NAMES = {
    "vispubdata": "vispubdata:VISPUBDATA",
}
