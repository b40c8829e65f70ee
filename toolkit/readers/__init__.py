"""Turns files and built-in names into pairs."""
