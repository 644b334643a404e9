"""Making tensors: from data, filled with a number, or drawn at random."""
