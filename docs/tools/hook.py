"""Hand MkDocs the site's Markdown extension, which is not an installed package."""

import sys
from pathlib import Path


def on_config(config):
    sys.path.insert(0, str(Path(__file__).parents[2]))
    from docs.tools.extension import SiteExtension

    config.markdown_extensions.append(SiteExtension())
