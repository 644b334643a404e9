"""Optimisers, learning-rate schedules and gradient clipping, with PyTorch's arguments."""

from .._portable.lazy import hand_out as _hand_out

_HOMES = {
    "optim.optimizer": "Optimizer",
    "optim.sgd": "SGD",
    "optim.adam": "Adam AdamW",
    "optim.rmsprop": "RMSprop",
    "optim.lbfgs": "LBFGS",
    "nn.utils.clipping": "clip_grad_norm_",
    "optim.lr_scheduler": "CosineAnnealingLR ExponentialLR LRScheduler LambdaLR LinearLR "
    "MultiStepLR OneCycleLR ReduceLROnPlateau StepLR",
}

__getattr__, __dir__ = _hand_out("optim", _HOMES, {"optim.lr_scheduler": ""})
