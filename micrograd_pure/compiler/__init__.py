"""`jit` and `export`: trace a function of Values once, and run or write out plain Python."""
