"""The jobs that make pairs, have them scored and read the verdicts."""
