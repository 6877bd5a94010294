"""Models on pretrained networks. They need the extra `neural`, and load it only when they run."""
