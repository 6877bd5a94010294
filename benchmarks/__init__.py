"""Speed and quality, measured. `python -m benchmarks --help` lists the parts."""
