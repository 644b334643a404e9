"""Optimisers, learning-rate schedules and gradient clipping, with PyTorch's arguments."""

from . import lr_scheduler
from .clipping import clip_grad_norm_
from .first_order import SGD, Adam, AdamW, RMSprop
from .lbfgs import LBFGS
from .lr_scheduler import CosineAnnealingLR, LinearLR, StepLR
from .optimizer import Optimizer

# fmt: off
__all__ = [
    "LBFGS", "SGD", "Adam", "AdamW", "Optimizer", "RMSprop", "clip_grad_norm_",
    "CosineAnnealingLR", "LinearLR", "StepLR", "lr_scheduler",
]
# fmt: on
