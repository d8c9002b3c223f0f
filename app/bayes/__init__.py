"""The worksheet, its notation, the update and every analysis: pure, typed and immutable."""
