"""From a transcript to verdicts: ranking, retrieval, stances and explanations."""
