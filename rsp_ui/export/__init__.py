"""Tables as files, and as text to read. In each format, a user's text stays text."""
