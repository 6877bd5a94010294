"""What all work stands on: caches, progress, jobs, processes and folders."""
