"""It is here only so that importing from it, as from `torch.utils.data`, gives advice."""

from .._portable.explaining import refusing

__getattr__ = refusing("mp.utils.data")
