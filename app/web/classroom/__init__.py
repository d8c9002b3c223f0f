"""Classes, assignments and practice."""
