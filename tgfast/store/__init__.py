"""The HDF5 problem store: its format, and how it is written, merged and read."""
