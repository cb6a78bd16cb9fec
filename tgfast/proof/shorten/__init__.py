"""What a proof that is easier to read is made of. `docs/solutions.md` has the method."""
