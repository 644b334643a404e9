"""For copies of the library: writing it as one file, and proving that a copy works."""
