"""Geometry for the SVG templates."""
