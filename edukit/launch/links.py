"""Markdown links that open the lessons on Binder or on a school's JupyterHub."""

import json
import re
import subprocess
from pathlib import Path
from urllib.parse import quote, urlencode

from .lessons import all_lessons
from .server import EDITOR, LIVE_PAGE

_BINDER_BADGE = "![Open in JupyterLab on Binder](https://mybinder.org/badge_logo.svg)"
_LIVE_BADGE = "![Open the live page](https://img.shields.io/badge/launch-live_page-579aca)"
_HUB_BADGE = "![Open on JupyterHub](https://img.shields.io/badge/launch-JupyterHub-f37726)"

# Anything before the last @ is a user name, a password or a token, and is never captured.
_ADDRESS = re.compile(
    r"(?:(?P<scheme>[a-z+]+)://)?(?:.*@)?(?P<host>\w[\w-]*(?:\.[\w-]+)+|localhost)"
    r"(?P<port>:\d+(?=/|$))?(?:[:/](?P<path>[\w.~%+/-]*))?(?:[?#].*)?",
    re.IGNORECASE,
)


def launch_table(repository: str | None, ref: str, hub: str | None) -> str:
    """A Markdown table with a row of launch badges for each lesson."""
    repository = _repository_url(repository or _git_remote())
    header = ["Lesson", "JupyterLab on Binder", "Live page on Binder"]
    if hub:
        header.append("JupyterHub")
    rows = [header, ["---"] * len(header)]
    for lesson in all_lessons():
        path = f"notebooks/{lesson.name}"
        links = [(_BINDER_BADGE, _binder(repository, ref, f"{EDITOR}/{path}"))]
        links.append((_LIVE_BADGE, _binder(repository, ref, f"{LIVE_PAGE}/{path}")))
        if hub:
            links.append((_HUB_BADGE, _nbgitpuller(_hub_url(hub), repository, ref, path)))
        rows.append([_title(lesson), *(f"[{badge}]({url})" for badge, url in links)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _binder(repository: str, ref: str, page: str) -> str:
    _, _, host, name = repository.split("/", 3)
    if host == "github.com":
        source = f"gh/{name}"
    elif host == "gitlab.com":
        source = f"gl/{quote(name, safe='')}"
    else:
        source = f"git/{quote(repository, safe='')}"
    return f"https://mybinder.org/v2/{source}/{quote(ref, safe='')}?{urlencode({'urlpath': page})}"


def _nbgitpuller(hub: str, repository: str, ref: str, path: str) -> str:
    # nbgitpuller clones into a folder named after the last part of the address.
    query = {"repo": repository, "urlpath": f"{EDITOR}/{repository.rpartition('/')[2]}/{path}"}
    if ref != "HEAD":
        query["branch"] = ref
    return f"{hub}/hub/user-redirect/git-pull?{urlencode(query)}"


def _git_remote() -> str:
    """The address that this folder's checkout pulls from, or "" if there is none."""
    try:
        # With --get-url, git reads its settings and contacts nobody.
        answer = subprocess.run(["git", "ls-remote", "--get-url"], capture_output=True, text=True)
    except OSError:
        return ""
    return answer.stdout


def _repository_url(address: str) -> str:
    """The web address of a repository, from any form that git or a browser shows."""
    site, path = _site_and_path(address)
    if site.endswith("//github.com"):
        path = "/".join(path.split("/")[:2]) if "/" in path else ""
    path = path.partition("/-/")[0].removesuffix(".git")
    if not path:
        # The address may hold a password, so it stays out of the message.
        raise ValueError(
            "The links need the web address of your copy of the course. Pass it, as in: "
            "edukit links https://github.com/OWNER/REPOSITORY"
        )
    return f"{site}/{path}"


def _hub_url(address: str) -> str:
    """The address of a JupyterHub, from that of any of its pages."""
    site, path = _site_and_path(address)
    if not site:
        raise ValueError("--hub needs the hub's web address, such as https://jupyter.example.edu")
    return site + re.sub(r"/(hub|user)(/.*)?$", "", f"/{path}").rstrip("/")


def _site_and_path(address: str) -> tuple[str, str]:
    """Split an address, leaving its credentials behind. Both parts are "" if it is not one."""
    match = _ADDRESS.fullmatch(address.strip())
    if not match or match["scheme"] == "file":
        return "", ""
    scheme = (match["scheme"] or "https").lower().removeprefix("git+")
    host = match["host"].lower()
    host = {"www.github.com": "github.com", "ssh.github.com": "github.com"}.get(host, host)
    # The port of an ssh address is not the port of the web site.
    site = f"{scheme}://{host}{match['port'] or ''}" if "http" in scheme else f"https://{host}"
    return site, (match["path"] or "").strip("/")


def _title(lesson: Path) -> str:
    """A notebook's first heading, as text that is safe in a table."""
    cells = json.loads(lesson.read_bytes())["cells"]
    prose = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    return heading[1].replace("|", r"\|") if heading else lesson.stem
