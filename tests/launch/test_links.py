import re
import subprocess
from urllib.parse import parse_qsl, urlsplit

import pytest

from edukit.cli import main

pytestmark = pytest.mark.usefixtures("course")


@pytest.fixture
def links(capsys, tmp_path, monkeypatch):
    """Run `edukit links` in an empty folder, and return the links in each lesson's row."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        main(["links", *arguments])
        rows = capsys.readouterr().out.splitlines()[2:]
        return [re.findall(r"\)\]\((\S+)\)", row) for row in rows]

    return run


@pytest.mark.parametrize(
    "address",
    [
        "https://github.com/owner/course",
        "https://github.com/owner/course.git/",
        "https://www.GitHub.com/owner/course/tree/main/notebooks",
        "git+https://github.com/owner/course.git",
        "github.com/owner/course",
        "git@github.com:owner/course.git",
        "ssh://git@ssh.github.com:443/owner/course.git",
        "https://secret@github.com/owner/course",
        "https://me:se/c#r?e@t@github.com/owner/course",
        "https://github.com/owner/course?token=secret",
    ],
)
def test_every_form_of_an_address_gives_the_same_links_and_no_credentials(address, links):
    binder = "https://mybinder.org/v2/gh/owner/course/HEAD?urlpath="
    rows = links(address)
    assert len(rows) == 4
    assert rows[0] == [
        binder + "lab%2Ftree%2Fnotebooks%2F00_start.ipynb",
        binder + "voila%2Frender%2Fnotebooks%2F00_start.ipynb",
    ]


@pytest.mark.parametrize(
    ("address", "source"),
    [
        ("git@gitlab.com:school/ml/course.git", "gl/school%2Fml%2Fcourse"),
        ("https://gitlab.com/ml/course/-/tree/main", "gl/ml%2Fcourse"),
        ("ssh://git@example.edu:2222/ml/course", "git/https%3A%2F%2Fexample.edu%2Fml%2Fcourse"),
        ("https://me:secret@example.edu:8443/ml", "git/https%3A%2F%2Fexample.edu%3A8443%2Fml"),
    ],
)
def test_other_hosts_use_their_own_binder_provider(address, source, links):
    link = links(address, "--ref", "fall/v1")[0][0]
    assert link.startswith(f"https://mybinder.org/v2/{source}/fall%2Fv1?")


@pytest.mark.parametrize("page", ["", "/", "/hub/login?next=x", "/user/me/lab?token=secret"])
def test_a_hub_link_pulls_the_course_and_opens_the_lesson(page, links):
    hub = f"https://example.edu/jupyter{page}"
    link = links("git@github.com:owner/course.git", "--ref=fall", "--hub", hub)[1][2]
    assert link.startswith("https://example.edu/jupyter/hub/user-redirect/git-pull?")
    assert dict(parse_qsl(urlsplit(link).query)) == {
        "repo": "https://github.com/owner/course",
        "branch": "fall",
        "urlpath": "lab/tree/course/notebooks/04_maximum_margin.ipynb",
    }


def test_the_address_defaults_to_the_git_remote(links):
    subprocess.run(["git", "init", "-q"], check=True)
    remote = "https://me:secret@github.com/owner/course.git"
    subprocess.run(["git", "remote", "add", "origin", remote], check=True)
    assert links() == links("https://github.com/owner/course")


@pytest.mark.parametrize(
    "arguments",
    [[], ["/home/me/course"], ["../course"], ["https://me:secret@github.com"], ["github.com/me"]],
)
def test_without_a_web_address_it_says_what_to_pass(arguments, links):
    with pytest.raises(SystemExit, match="edukit links https://") as stop:
        links(*arguments)
    assert "secret" not in str(stop.value)


def test_a_title_stays_inside_its_cell(capsys):
    main(["links", "github.com/owner/course"])
    assert r"| The margin 2/\|w\| | [" in capsys.readouterr().out
