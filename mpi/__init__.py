"""Reserved for what an MPI rank does. Proving needs nothing from here."""
