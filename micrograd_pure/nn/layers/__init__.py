"""Layers on tensors. Each holds its state under PyTorch's names, and calls `functional`."""
