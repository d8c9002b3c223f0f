"""Setting a worksheet as a problem, and making sense of the answers that people give to it."""
