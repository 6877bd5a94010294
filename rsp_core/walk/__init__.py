"""Algorithm 1 of Tian et al. 2013, one module a stage. Each stage is cached on what it depends on.

counts → `ranking` (Ψ) → `distance` (Φ) → `transition` (Δ) → `propagation`
"""
