"""Finds or fetches parser models and NLTK data."""
