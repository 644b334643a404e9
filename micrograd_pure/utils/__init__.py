"""It is here only to hold `data`."""
