"""The camps of a retweet network, and how far apart they are."""
