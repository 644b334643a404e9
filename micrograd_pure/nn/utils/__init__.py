"""Aids for building and training models."""

from ..._portable.lazy import hand_out as _hand_out

_HOMES = {"nn.utils.clipping": "clip_grad_norm_", "nn.utils.skipping": "skip_init"}
__getattr__, __dir__ = _hand_out("nn.utils", _HOMES)
