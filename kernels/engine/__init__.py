"""The deductive database: its state, linear tables, closure, and the firing of rules."""
