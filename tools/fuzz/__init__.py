"""A seeded fuzzer for seqbench's own parsers: `python -m tools.fuzz TARGET --minutes 10`."""
