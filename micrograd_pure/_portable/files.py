"""Writing a file without ever leaving half of one."""

import errno
import os

from .hints import Iterable, Path
from .runtime import MICROPYTHON
from .standard import native

path_text = native(
    "os", "fsdecode", lambda path: str(path, "utf-8") if type(path) is bytes else path
)


def write_atomically(path: Path, chunks: "Iterable[bytes]") -> None:
    """Replace the file at `path`, so that a failure or a kill leaves the old one whole."""
    name = path_text(path)
    try:
        _replace(name if MICROPYTHON else os.path.realpath(name), chunks, _writable_mode(name))
        return
    except OSError as error:
        cause = error.args[:2]
    raise OSError(*(cause + (name,)))  # the user's path, not the draft's


def _writable_mode(path: str) -> int:
    """The permissions of the file at `path`, or 0 if there is none. A rename would ignore them."""
    try:
        permissions = os.stat(path)[0]
    except OSError:
        return 0
    if permissions & 0o170000 != 0o100000:
        code = errno.EISDIR if permissions & 0o170000 == 0o040000 else errno.EINVAL
        raise OSError(code, "Not a regular file, so it is left alone")
    may_write = native("os", "access", lambda path, how: True)
    if (permissions & 0o777 and not permissions & 0o222) or not may_write(path, 2):
        raise OSError(errno.EACCES, "The file is read-only")
    return permissions


def _replace(target: str, chunks: "Iterable[bytes]", permissions: int) -> None:
    draft = f"{target}.{int.from_bytes(os.urandom(6), 'big'):x}.tmp"
    file = open(draft, "wb")  # noqa: SIM115 (only a draft that was opened needs removing)
    try:
        with file:
            if permissions and not MICROPYTHON:
                os.chmod(draft, permissions)
            for chunk in chunks:
                file.write(chunk)
            file.flush()
            if not MICROPYTHON:
                os.fsync(file.fileno())
        native("os", "replace", os.rename)(draft, target)
    except BaseException:
        os.remove(draft)
        raise
