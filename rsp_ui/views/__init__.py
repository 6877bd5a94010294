"""The views that pages are made of. Each reads its controls, calls the core, and draws."""
