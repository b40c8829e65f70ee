"""`verify`: which words of an answer its sources do not support, and why."""
