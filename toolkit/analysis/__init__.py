"""Questions about stored runs: metrics and explanations."""
