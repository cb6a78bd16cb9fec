"""What an MPI rank does: seeds, checkpoints, signals, progress and merging."""
