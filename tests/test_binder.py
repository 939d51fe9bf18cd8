import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from edukit.launch.server import SETTINGS

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
TEXT = (ROOT / "binder/requirements.txt").read_text(encoding="utf-8")
LINES = [line for line in TEXT.splitlines() if line and not line.startswith("#")]
PINS = {
    canonicalize_name(name): version
    for name, version in (line.split("==") for line in LINES if line != ".")
}


@pytest.mark.parametrize("dependency", PROJECT["dependencies"])
def test_each_dependency_is_pinned_within_its_range(dependency):
    wanted = Requirement(dependency)
    assert PINS[canonicalize_name(wanted.name)] in wanted.specifier


def test_binder_installs_the_course_itself():
    assert "." in LINES


def test_binder_runs_a_python_that_the_course_allows():
    version = (ROOT / "binder/runtime.txt").read_text().strip().removeprefix("python-")
    assert version in SpecifierSet(PROJECT["requires-python"])


def test_binder_starts_jupyter_with_the_settings_of_the_command():
    show = (
        "import os; print(os.environ['JUPYTER_CONFIG_PATH'], os.environ['JUPYTER_PATH'], sep='|')"
    )
    command = ["sh", ROOT / "binder/start", sys.executable, "-c", show]
    paths = subprocess.check_output(command, env=os.environ | {"REPO_DIR": str(ROOT)}, text=True)
    assert [Path(path).resolve() for path in paths.strip().split("|")] == [SETTINGS, SETTINGS]
