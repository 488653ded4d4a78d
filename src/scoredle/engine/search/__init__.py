"""The exact search. Read `costs`, then `core`; docs/solver.md has the argument in prose."""
