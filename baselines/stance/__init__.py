"""Models of stance."""

NAMES = {
    "conditional-lstm": "conditional_lstm:ConditionalLstm",
    "stance-stack": "stance_stack:StanceStack",
    "maximum-entropy": "maximum_entropy:MaximumEntropy",
    "hawkes": "hawkes:Hawkes",
    "crf": "crf:Crf",
    "branch-lstm": "branch_lstm:BranchLstm",
    "thread-stack": "thread_stack:ThreadStack",
}
