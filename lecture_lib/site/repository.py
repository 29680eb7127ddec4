"""Where this copy of the course is published, for the launch buttons and the notebooks."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

logger = logging.getLogger(__name__)

_PUBLIC = re.compile(
    r"(?:\w+://)?(?:[^@/]+@)?(github\.com|gitlab\.com)(?::\d+/|[:/])([\w.-]+/[\w.-]+?)(?:\.git)?/?"
)
# Jupyter Book fills this in when _config.yml names no repository.
_PLACEHOLDER = "https://github.com/executablebooks/jupyter-book"
_COLAB = "https://colab.research.google.com"
NOTEBOOK_BRANCH = "colab-notebooks"


def public_url(remote: str) -> str:
    """The web address of a GitHub or GitLab remote, without any password; otherwise "".

    >>> public_url("git@github.com:owner/course.git")
    'https://github.com/owner/course'
    """
    match = _PUBLIC.fullmatch(remote.strip())
    return f"https://{match[1]}/{match[2]}" if match else ""


def _origin(folder: Path) -> str:
    # A course that merely lies inside some other repository is not that repository.
    if not ((folder / ".git").exists() and shutil.which("git")):
        return ""
    command = ["git", "config", "--get", "remote.origin.url"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def choose_repository(app: Sphinx, config: Config) -> None:
    """Use LECTURE_REPOSITORY, _config.yml or the git remote; with none, show no buttons."""
    options = config.html_theme_options
    configured = (options.get("repository_url") or "").replace(_PLACEHOLDER, "")
    setting = os.environ.get("LECTURE_REPOSITORY") or configured
    url = public_url(setting or _origin(Path(app.srcdir)))
    if setting and not url:
        logger.warning("the repository setting is not of the form https://github.com/OWNER/NAME")
    options["repository_url"] = url
    options["use_repository_button"] = bool(url)
    if not url:
        options["launch_buttons"] = {}


def site_address(config: Config) -> str:
    """`html.baseurl`, or else where the repository's host publishes its pages; "" if unknown."""
    if config.html_baseurl:
        return config.html_baseurl.rstrip("/") + "/"
    if not (match := _PUBLIC.fullmatch(config.html_theme_options["repository_url"])):
        return ""
    owner, name = match[2].split("/")
    host = f"{owner.lower()}.{match[1].replace('.com', '.io')}"
    return f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"


def offer_colab(
    app: Sphinx, pagename: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """Colab opens only .ipynb files on GitHub, so the workflow keeps them in a branch there."""
    match = _PUBLIC.fullmatch(app.config.html_theme_options["repository_url"])
    for menu in context.get("header_buttons", []):
        if menu.get("label") == "launch-buttons" and match and match[1] == "github.com":
            url = f"{_COLAB}/github/{match[2]}/blob/{NOTEBOOK_BRANCH}/{pagename}.ipynb"
            words = {"text": "Open in Colab", "tooltip": "Open in Colab"}
            icon = "_static/images/logo_colab.png"
            menu["buttons"].append({"type": "link", "url": url, "icon": icon, **words})


def setup(app: Sphinx) -> None:
    app.connect("config-inited", choose_repository)
    app.connect("html-page-context", offer_colab, priority=502)  # After the theme's buttons.
