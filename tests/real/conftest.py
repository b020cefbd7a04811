import shutil

import pytest
from support.lab import container_environment
from support.projects import Project
from support.shell import Shell


@pytest.fixture
def env(tmp_path):
    return container_environment(tmp_path)


@pytest.fixture
def project(tmp_path, env):
    return Project(tmp_path / "source", tmp_path / "build", env)


@pytest.fixture
def shell(tmp_path):
    yield Shell(tmp_path)
    shutil.rmtree(tmp_path, ignore_errors=True)
