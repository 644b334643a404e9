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
    assets = Path(config.site_dir) / "assets"
    modules = Path(os.environ.get("SITE_NODE_MODULES", DOCS / "node_modules"))
    style = ""
    if (modules / FONT).exists():
        shutil.copy(
            modules / FONT / "files/stix-two-math-latin-400-normal.woff2", assets / "maths.woff2"
        )
        shutil.copy(modules / FONT / "LICENSE", assets / "maths-licence.txt")
        style = '@font-face { font-family: "Site Maths"; src: url(maths.woff2); }\n'
    with open(assets / "site.css", "a", encoding="utf-8") as file:
        file.write(style)
    if (modules / "pyodide").exists():
        (assets / "python").mkdir(exist_ok=True)
        for name in PYODIDE.split():
            shutil.copy(modules / "pyodide" / name, assets / "python")
        with zipfile.ZipFile(
            assets / "python" / "library.zip", "w", zipfile.ZIP_DEFLATED
        ) as archive:
            package = sorted((DOCS.parent / "micrograd_pure").rglob("*.py"))
            for path in [*package, *(DOCS / "examples").glob("*.csv")]:
                archive.write(path, path.relative_to(DOCS.parent))
            archive.write(DOCS / "tools" / "session.py", "session.py")
