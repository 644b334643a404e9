"""Run ordinary code on Symbols in place of numbers, and write down what it does as source."""
