"""The models that generalise through a noun taxonomy, and the two views of it that they use."""
