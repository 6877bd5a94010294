"""The browser's side: it draws what Python computed."""
