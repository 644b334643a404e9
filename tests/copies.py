"""The forms in which users copy the library."""

import shutil

from micrograd_pure.vendoring.bundler import write_bundle

from .support import ROOT, run, runtime


def vendor(form, folder, name="micrograd_pure"):
    """Put the library into `folder`, as a "folder", a "bundle" or a "small bundle"."""
    if form == "folder":
        shutil.copytree(
            ROOT / "micrograd_pure", folder / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    else:
        write_bundle(folder / f"{name}.py", small=form == "small bundle")
    return folder


def cross_compile(folder, kind="mpy"):
    """Replace each source file in `folder` by MicroPython's bytecode."""
    for path in list(folder.rglob("*.py")):
        run(runtime(f"{kind}/bin/mpy-cross"), path.relative_to(folder), cwd=folder)
        path.unlink()
    return folder
