"""`evidence`: an additive model over features that SQL finds in the alignment."""
