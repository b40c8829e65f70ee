"""Learned graph matching (Haghighi, Ng and Manning 2005)."""
