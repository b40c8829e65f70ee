"""Any Hugging Face NLI cross-encoder, as a system."""
