"""Problems, proofs and figures as people read them."""
