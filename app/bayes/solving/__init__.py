"""The parts of `solve`: reading priors and rows, and sampling the ranges."""
