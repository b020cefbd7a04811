import pytest
from support.lab import container_environment
from support.projects import Project


@pytest.fixture
def env(tmp_path):
    return container_environment(tmp_path)


@pytest.fixture
def project(tmp_path, env):
    return Project(tmp_path / "source", tmp_path / "build", env)
