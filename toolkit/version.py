"""The release number, which packaging and run signatures both read."""

__version__ = "0.3.0"
