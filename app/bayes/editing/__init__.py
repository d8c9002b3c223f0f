"""Pure edits to a worksheet, with merging and undo."""
