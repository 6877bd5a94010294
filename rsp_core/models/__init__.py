"""The models. A new one is one file, and one line in the registry."""
