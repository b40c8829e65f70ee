"""`audit`: says what is wrong with a dataset or a system, and what to do."""
