"""What all views stand on: the address, a visitor's state, the sidebar, waiting and uploads."""
