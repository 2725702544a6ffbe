"""Rankers of a catalogue, from what a user has had before."""

NAMES = {
    "item-knn": "item_knn:ItemKnn",
    "implicit-mf": "implicit_mf:ImplicitMf",
    "cosine-ranker": "cosine:CosineRanker",
    "feed-forward-ranker": "networks:FeedForwardRanker",
    "attention-ranker": "networks:AttentionRanker",
    "reinforce-ranker": "networks:ReinforceRanker",
    "jaccard-item-knn": "item_knn:JaccardItemKnn",
    "jaccard-user-knn": "user_knn:JaccardUserKnn",
    "ease": "ease:Ease",
    "explicit-mf": "explicit_mf:ExplicitMf",
    "ranker-stack": "stack:RankerStack",
}
