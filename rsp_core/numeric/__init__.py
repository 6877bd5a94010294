"""Arrays, the symmetric matrix, and the compiled kernels that multiply word matrices."""
