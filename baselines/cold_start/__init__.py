"""Recommenders that walk the graph of users and items, and so reach from one domain to another."""

NAMES = {
    "heterec": "heterec:HeteRec",
    "pathrank": "pathrank:PathRank",
}
