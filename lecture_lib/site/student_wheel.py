"""The package as a wheel that the site serves, so that a notebook can install it from there."""

import hashlib
from base64 import urlsafe_b64encode
from importlib.metadata import requires
from pathlib import Path

from sphinx.application import Sphinx

from lecture_lib import packing, sections
from lecture_lib.checks import catalogue
from lecture_lib.handouts.wording import WHEEL

_INFO = "lecture_lib-0.dist-info"


def wheel() -> bytes:
    """What notebooks import. It is packed here so that it holds nothing that is not public."""
    needs = [need for need in requires("lecture-lib") or [] if "extra ==" not in need]
    about = ["Metadata-Version: 2.1", "Name: lecture-lib", "Version: 0", "Requires-Python: >=3.11"]
    about += [f"Requires-Dist: {need}" for need in needs]
    contents = catalogue.for_students(packing.files(packing.STUDENT)) | sections.outline()
    contents[f"{_INFO}/METADATA"] = "\n".join(about).encode()
    contents[f"{_INFO}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record = [f"{name},sha256={_sum(data)},{len(data)}\n" for name, data in contents.items()]
    contents[f"{_INFO}/RECORD"] = "".join([*record, f"{_INFO}/RECORD,,\n"]).encode()
    return packing.zipped(contents)


def _sum(data: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def write_wheel(app: Sphinx, error: Exception | None) -> None:
    if not error:
        Path(app.outdir, WHEEL).write_bytes(wheel())


def setup(app: Sphinx) -> None:
    app.connect("build-finished", write_wheel)
