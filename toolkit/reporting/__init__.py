"""Turns query results into the pages of a report."""
