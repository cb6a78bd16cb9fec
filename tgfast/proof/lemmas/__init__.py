"""What a contestant knows: the library of lemmas, their instances, and the steps they stand for."""
