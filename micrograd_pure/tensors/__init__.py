"""The operators and methods of every tensor, written once; and `Array`."""
