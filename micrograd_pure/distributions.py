"""It is here only so that importing from it, as from `torch.distributions`, gives advice."""

from ._portable.explaining import refusing

__getattr__ = refusing("mp.distributions")
