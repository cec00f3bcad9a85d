"""A file for each benchmark suite. `linker.evaluation.table` names them."""
