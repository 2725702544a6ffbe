"""Recommendation."""

NAMES = {
    "recs/movielens-100k": "movielens_100k:TASK",
    "recs/lastfm-2k": "lastfm_2k:TASK",
    "recs/douban-cold-start": "douban_cold_start:TASK",
    "recs/movielens-next": "movielens_next:TASK",
}
