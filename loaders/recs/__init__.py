"""Ratings and plays, with the items' genres."""

NAMES = {
    "movielens-100k": "movielens_100k:MOVIELENS_100K",
    "hetrec2011-lastfm-2k": "lastfm_2k:LASTFM_2K",
    "movielens-latest-small": "movielens_latest:MOVIELENS_LATEST",
    "douban-book-music": "douban:DOUBAN",
}
