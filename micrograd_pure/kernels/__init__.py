"""Kernels on nested lists. Nothing here knows about derivatives.

A kernel takes its operands' rows, then their shapes, then its settings, and returns new rows.
It never changes its input, so results may share rows with operands and with each other.
It is not called when its result would have no entries.
"""
