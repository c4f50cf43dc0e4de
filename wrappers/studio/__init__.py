"""Making and correcting one site's rules by pointing at its pages."""
