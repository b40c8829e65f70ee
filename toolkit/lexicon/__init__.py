"""WordNet and the word lists, as tables."""
