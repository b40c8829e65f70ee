"""Speed benchmarks (`python -m benchmarks`) and the results page (`benchmarks.results`)."""
