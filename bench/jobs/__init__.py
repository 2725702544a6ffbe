"""What `bench.commands` times: for each command its inputs, its Python twin and its peer."""
