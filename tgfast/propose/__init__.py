"""From a store to the problems that a coach would set."""
