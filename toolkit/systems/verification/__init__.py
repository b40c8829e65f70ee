"""How an answer is checked against its sources, by whichever system judges its claims."""
