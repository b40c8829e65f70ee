"""The scorers. `protocol.py` says what one is, and `registry.py` names them."""
