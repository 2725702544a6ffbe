"""Raw files into versioned datasets."""
