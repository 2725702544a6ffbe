"""Models of the item that comes next in a history."""

NAMES = {
    "trending": "trending:Trending",
    "sequential-rules": "rules:SequentialRules",
    "history-lstm": "networks:HistoryLstm",
    "history-cnn": "networks:HistoryCnn",
}
