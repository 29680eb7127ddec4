"""The workflow's one step that writes to the repository, run against a local one."""

import os
import subprocess
from pathlib import Path

import pytest
import yaml

from lecture_lib.site.repository import NOTEBOOK_BRANCH

WORKFLOW = yaml.safe_load((Path(__file__).parents[1] / ".github/workflows/book.yml").read_text())
JOB = WORKFLOW["jobs"]["notebooks"]


def git(*words, cwd):
    ran = subprocess.run(["git", *words], cwd=cwd, capture_output=True, text=True, check=True)
    return ran.stdout.split()


@pytest.fixture
def remote(tmp_path):
    git("init", "--bare", "course.git", cwd=tmp_path)
    return tmp_path / "course.git"


@pytest.fixture
def publish(remote, tmp_path_factory):
    def run(*notebooks):
        folder = tmp_path_factory.mktemp("job")
        for name in notebooks:
            (folder / name).write_text("{}")
        github = {"GITHUB_SERVER_URL": remote.parent.as_uri(), "GITHUB_REPOSITORY": "course"}
        environment = {"PATH": os.environ["PATH"], **JOB["env"], **github}
        script = ["bash", "-ec", JOB["steps"][-1]["run"]]
        return subprocess.run(script, cwd=folder, env=environment, capture_output=True, text=True)

    return run


def test_each_change_adds_a_commit(publish, remote):
    for notebooks in ["a.ipynb", "b.ipynb"], ["a.ipynb", "b.ipynb"], ["a.ipynb", "c.ipynb"]:
        assert publish(*notebooks).returncode == 0
        assert git("ls-tree", "--name-only", NOTEBOOK_BRANCH, cwd=remote) == notebooks
    assert git("rev-list", "--count", NOTEBOOK_BRANCH, cwd=remote) == ["2"]


def test_a_branch_with_someones_work_is_left_alone(publish, remote, tmp_path):
    publish("a.ipynb")
    git("clone", "--branch", NOTEBOOK_BRANCH, remote, "mine", cwd=tmp_path)
    mine = tmp_path / "mine"
    (mine / "a.ipynb").write_text("saved from Colab")
    git("-c", "user.name=TA", "-c", "user.email=ta@example.org", "commit", "-am", "Save", cwd=mine)
    git("push", cwd=mine)
    refused = publish("a.ipynb")
    assert refused.returncode == 1 and "Rename that branch" in refused.stdout
    assert git("rev-parse", NOTEBOOK_BRANCH, cwd=remote) == git("rev-parse", "HEAD", cwd=mine)
