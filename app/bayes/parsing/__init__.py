"""From the text in one box to a value, or to a message about why it has none."""
