"""What an MPI rank does: seeds, checkpoints and progress."""
