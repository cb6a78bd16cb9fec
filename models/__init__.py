"""Reserved for learned guidance. Proving needs nothing from here."""
