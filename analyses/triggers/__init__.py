"""Words that flip a model's verdict and leave the truth as it was."""
