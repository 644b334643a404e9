"""The operators and methods of every tensor, written once; `Array`; and making Arrays."""
