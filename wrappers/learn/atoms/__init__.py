"""The rule for an atom, or for a set of atoms."""
