"""Texts to tokens with spaCy, and tokens to triplets with the rules in `sql/triplets/`."""
