"""Questions asked of a solution: what would change it, what to do about it, and how it compares."""
