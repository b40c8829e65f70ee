"""`why`: edits pairs until a verdict changes, and measures what each word does to the score."""
