"""Runs a WSGI application in production. Knows nothing of worksheets."""
