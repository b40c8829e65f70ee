"""Checks an answer against its sources."""
