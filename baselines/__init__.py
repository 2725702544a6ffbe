"""Reference baselines and the papers' models, a sub-folder a family."""
