"""Runs in Pyodide at build time: compiles what every reader imports, which halves their wait."""

import importlib
import importlib.util
import marshal
import re
import site
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

# Any other module still works; the reader's browser compiles it on first use.
COMMON = """
    numpy numpy.linalg numpy.ma numpy.polynomial numpy.random numpy.typing
    ast concurrent.futures.thread csv dataclasses difflib dis fractions gzip hashlib html
    importlib.readers importlib.resources json pkgutil runpy string symtable traceback unicodedata
"""
UNUSED = re.compile(r"/(tests|f2py|include|_examples|_pyinstaller)/|\.(pyi|pxd|a)$|_tests\.|/$")


def repack(source: Path, target: Path, home: str) -> None:
    """Copy an archive, with bytecode in place of each module that has been imported from `home`."""
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with ZipFile(source) as old, ZipFile(target, "w", ZIP_DEFLATED, compresslevel=9) as new:
        for name in old.namelist():
            if name.startswith("numpy/") and UNUSED.search(name):
                continue
            path = f"{home}/{name}"
            if name.endswith(".py") and path in imported:
                code = marshal.dumps(compile(old.read(name), path, "exec", dont_inherit=True))
                new.writestr(f"{name}c", importlib.util.MAGIC_NUMBER + bytes(12) + code)
            else:
                new.writestr(name, old.read(name))


def main(folder: str) -> None:
    (wheel,) = Path(folder).glob("numpy-*.whl")
    packages = site.getsitepackages()[0]
    with ZipFile(wheel) as archive:
        archive.extractall(packages)
    for module in COMMON.split():
        importlib.import_module(module)
    standard = next(entry for entry in sys.path if entry.endswith(".zip"))
    repack(Path(standard), Path(folder, "out/python_stdlib.zip"), standard)
    repack(wheel, Path(folder, "out/numpy.zip"), packages)
