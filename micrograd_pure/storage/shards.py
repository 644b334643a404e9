"""A sharded checkpoint: several safetensors files, and a JSON index of what each holds."""

import json
import os

from .._portable.hints import Any, State


def shards_of(index: Any) -> "dict[str, list[str]]":
    """From an open index, the path of each shard, with the names of its tensors."""
    try:
        places = dict(json.load(index)["weight_map"].items())
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is not the index of a checkpoint, which has a weight_map") from None
    shards: "dict[str, list[str]]" = {}
    for name, file in places.items():
        is_beside = type(file) is str and os.path.basename(file) == file
        if not is_beside or file.endswith(".json"):
            raise ValueError(f"the shard of {name!r}, {file!r}, is not a file beside the index")
        shards.setdefault(os.path.join(os.path.dirname(index.name), file), []).append(name)
    for path in shards:
        if not os.path.isfile(path):
            raise FileNotFoundError(f"{index.name} lists the shard {path}, which is missing")
    return shards


def joined(shards: "dict[str, list[str]]", parts: "dict[str, State]") -> State:
    for path, names in shards.items():
        for name in sorted(set(names) ^ set(parts[path])):
            raise ValueError(f"it and {path} disagree on whether that holds {name!r}")
    return {name: x for part in parts.values() for name, x in part.items()}
