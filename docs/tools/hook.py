"""Hand MkDocs the site's Markdown extension, and add the files that are not written by hand."""

import os
import shutil
import sys
import zipfile
from pathlib import Path

DOCS = Path(__file__).parents[1]
PYODIDE = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip"
FONT = "@fontsource/stix-two-math"


def on_config(config):
    sys.path.insert(0, str(DOCS.parent))
    from docs.tools.extension import SiteExtension

    config.markdown_extensions.append(SiteExtension())


def on_post_build(config):
    """`npm install --prefix docs` supplies Pyodide and the font. The site is whole without them."""
    from docs.tools.exact import table

    assets = Path(config.site_dir) / "assets"
    modules = Path(os.environ.get("SITE_NODE_MODULES", DOCS / "node_modules"))
    _prefix(assets, "exact.js", table())
    if (modules / FONT).exists():
        _add_font(modules / FONT, assets)
    if (modules / "pyodide").exists():
        _add_python(modules / "pyodide", assets / "python")


def _prefix(assets, name, text):
    written = (DOCS / "assets" / name).read_text(encoding="utf-8")
    (assets / name).write_text(text + written, encoding="utf-8")


def _add_font(package, assets):
    shutil.copy(package / "files/stix-two-math-latin-400-normal.woff2", assets / "maths.woff2")
    shutil.copy(package / "LICENSE", assets / "maths-licence.txt")
    _prefix(assets, "site.css", '@font-face { font-family: "Site Maths"; src: url(maths.woff2) }\n')


def _add_python(package, folder):
    """Pyodide, and a zip that it unpacks: the library and the examples' data, as in a clone."""
    folder.mkdir(exist_ok=True)
    for name in PYODIDE.split():
        shutil.copy(package / name, folder)
    library = sorted((DOCS.parent / "micrograd_pure").rglob("*.py"))
    with zipfile.ZipFile(folder / "library.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in [*library, *(DOCS / "examples").glob("*.csv")]:
            archive.write(path, path.relative_to(DOCS.parent))
        archive.write(DOCS / "tools" / "session.py", "session.py")
