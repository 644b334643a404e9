"""Writing a file without ever leaving half of one."""

import errno
import os

from .hints import Iterable, Path
from .standard import native

path_text = native(
    "os", "fsdecode", lambda path: str(path, "utf-8") if type(path) is bytes else path
)
_CAN_REPLACE = hasattr(os, "replace")  # a board has only `rename`, which on FAT first deletes


def write_atomically(path: Path, chunks: "Iterable[bytes]") -> None:
    """Replace the file at `path`, so that a failure, a kill or a cut in power leaves one whole."""
    name = path_text(path)
    try:
        permissions = _writable_mode(name)
        if _CAN_REPLACE:
            _replace(os.path.realpath(name), chunks, permissions)
        else:
            _replace_in_steps(name, chunks)
        return
    except OSError as error:
        cause = error.args[:2]
    raise OSError(*(cause + (name,)))  # the user's path, not the draft's


def surviving(path: str) -> str:
    """`path`; or its finished draft, if a cut in power came just as that was to take its place."""
    return path if _CAN_REPLACE or _mode(path) or not _mode(path + ".new") else path + ".new"


def is_folder(path: str) -> bool:
    return _mode(path) & 0o170000 == 0o040000


def _mode(path: str) -> int:
    try:
        return os.stat(path)[0]
    except OSError:
        return 0


def _writable_mode(path: str) -> int:
    """The permissions of the file at `path`, or 0 if there is none. A rename would ignore them."""
    permissions = _mode(path)
    if permissions and permissions & 0o170000 != 0o100000:
        code = errno.EISDIR if is_folder(path) else errno.EINVAL
        raise OSError(code, "Not a regular file, so it is left alone")
    may_write = not permissions or native("os", "access", lambda path, how: True)(path, 2)
    if (permissions & 0o777 and not permissions & 0o222) or not may_write:
        raise OSError(errno.EACCES, "The file is read-only")
    return permissions


def _write(draft: str, chunks: "Iterable[bytes]", permissions: int = 0) -> None:
    file = open(draft, "wb")  # noqa: SIM115 (only a draft that was opened needs removing)
    try:
        with file:
            if permissions:
                os.chmod(draft, permissions)
            for chunk in chunks:
                file.write(chunk)
            file.flush()
            if hasattr(os, "fsync"):
                os.fsync(file.fileno())
    except BaseException:
        os.remove(draft)
        raise


def _replace(target: str, chunks: "Iterable[bytes]", permissions: int) -> None:
    tag = os.urandom(6).hex() if hasattr(os, "urandom") else id(chunks)
    draft = f"{target}.{tag}.tmp"
    _write(draft, chunks, permissions)
    try:
        os.replace(draft, target)
    except BaseException:
        os.remove(draft)
        raise


def _replace_in_steps(target: str, chunks: "Iterable[bytes]") -> None:
    """Only a finished draft is ever named `.new`, so `surviving` can trust one."""
    if surviving(target) != target:
        os.rename(target + ".new", target)
    _write(target + ".tmp", chunks)
    os.rename(target + ".tmp", target + ".new")
    os.rename(target + ".new", target)
