"""`skip_init`."""

from ..._portable.hints import Callable, P, R
from ...engine.mode import Switch


def skip_init(cls: "Callable[P, R]", *args: "P.args", **kwargs: "P.kwargs") -> R:
    """Build a model without drawing its weights, which are about to be loaded.

    That takes next to no time or memory. Each weight that a layer or `nn.init` would draw is nan,
    so one that is never loaded cannot go unnoticed. Your own calls of `mp.randn` still draw.

    Args:
        cls: The model's class, or a function that builds it.
        *args: The arguments to build it with.
        **kwargs: Its keyword arguments.

    >>> from micrograd_pure import nn
    >>> layer = nn.utils.skip_init(nn.Linear, 2, 1, bias=False)
    >>> layer.weight
    Value(data=[[nan, nan]])
    >>> layer.load_state_dict({"weight": [[3, 4]]})
    ([], [])
    """
    with Switch(drawing_weights=False):
        return cls(*args, **kwargs)
