"""Building with and without npm, on a course of two pages that has its own copy of the library."""

import json
import os
import shutil
import zipfile

import pytest
from runner_tools import NAME

from lecture_lib import runtime
from lecture_lib.cli import main


def test_the_lock_file_pins_everything_and_names_no_host():
    text = (runtime.TOOLCHAIN / "package-lock.json").read_text()
    packages = json.loads(text)["packages"]
    wanted = json.loads((runtime.TOOLCHAIN / "package.json").read_text())["dependencies"]
    assert "://" not in text and all("integrity" in packages[name] for name in packages if name)
    assert {name: packages[f"node_modules/{name}"]["version"] for name in wanted} == wanted


def break_npm(folder, monkeypatch):
    for name in "npm", "node":
        (folder / name).write_text("#!/bin/sh\necho 'network is down' >&2\nexit 1\n")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", os.fspath(folder))


@pytest.mark.slow
def test_deno_makes_the_runtime_where_there_is_no_node(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    made = runtime.contents(runtime.fetch(tmp_path / "cache"))
    assert {"pyodide.asm.wasm", "numpy.zip", "python_stdlib.zip", "editor.js"} <= made.keys()


def test_a_failing_npm_is_reported_and_leaves_nothing(tmp_path, monkeypatch):
    break_npm(tmp_path, monkeypatch)
    with pytest.raises(runtime.Unavailable, match="network is down"):
        runtime.fetch(tmp_path / "cache")
    assert list((tmp_path / "cache").iterdir()) == []


def test_left_out_then_mended_then_never_stale(site, tmp_path, monkeypatch, capfd):
    fetched = next(site.folder.glob("_runner/runtime-*"), None)
    if fetched is None:
        pytest.skip("the site was built without npm")
    course = tmp_path / "course"
    html = course / "_build/html"
    assert main(["new", str(course)]) == 0
    (course / "index.md").write_text("# Home\n")
    (course / "_toc.yml").write_text(
        f"format: jb-book\nroot: index\nchapters:\n- file: exercises/{NAME}\n"
    )
    with (course / "_config.yml").open("a") as config:
        config.write("    suppress_warnings: [myst.xref_missing, ref.doc]\n")
    monkeypatch.delenv("LECTURE_CACHE", raising=False)
    break_npm(tmp_path, monkeypatch)

    def build():
        assert main(["build", str(course)]) == 0
        return (html / f"exercises/{NAME}.html").read_text("utf-8"), capfd.readouterr().out

    page, said = build()
    assert "Left out" in said and "network is down" in said
    assert "built without Python" in page and "data-question" not in page
    assert "Download" in page and list(html.glob(f"_downloads/*/{NAME}.ipynb"))

    shutil.copytree(fetched, course / "_build/runtime" / fetched.name)  # As npm would leave it.
    page, said = build()
    assert "Left out" not in said and 'data-question="linear_cost"' in page

    (old,) = html.glob("_runner/library-*")
    (course / "lecture_lib/probe.py").write_text("value = 1\n")
    page, _ = build()
    (new,) = html.glob("_runner/library-*")
    assert new != old and new.name in page
    assert "lecture_lib/probe.py" in zipfile.ZipFile(new / "lecture_lib.zip").namelist()

    def times():
        return {path: path.stat().st_mtime_ns for path in html.glob("_runner/*/*")}

    before = times()
    build()
    assert times() == before
