"""How far apart readers of news are, by the way that they reach it (Flaxman et al. 2016)."""
