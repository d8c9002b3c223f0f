"""Oddsheet: a guided worksheet for Bayes' rule in odds form."""
