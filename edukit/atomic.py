"""Write a file whole or not at all, so that an interruption never leaves half of one."""

import errno
import os
import platform
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import psutil

# A draft's name says who is writing it, so that a later run can tell when nobody is.
_DRAFT = re.compile(r"\.edukit-(?P<machine>.*)-(?P<process>\d{1,9})-[0-9a-f]{32}\.draft")
_DAY = 24 * 60 * 60


def replace_file(path: Path, content: bytes) -> None:
    """Write a file. One that is already there stays intact until the new one is complete."""
    path = path.resolve()
    # A rename would replace even a file that its owner has made read-only.
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "It is read-only", str(path))
    _clear_abandoned_drafts(path.parent)
    with _draft(path, content) as draft:
        draft.replace(path)


def create_file(path: Path, content: bytes) -> None:
    """Write a file, unless something already has its name."""
    _clear_abandoned_drafts(path.parent)
    if os.path.lexists(path):
        return
    with _draft(path, content) as draft:
        try:
            # Unlike a rename, a link fails if the name was taken while we were writing.
            path.hardlink_to(draft)
        except OSError:
            # Memory sticks and some network drives have no links.
            if not os.path.lexists(path):
                draft.rename(path)


@contextmanager
def _draft(path: Path, content: bytes) -> Iterator[Path]:
    """A complete, hidden copy on the same disk as `path`."""
    draft = path.parent / f".edukit-{platform.node()}-{os.getpid()}-{uuid4().hex}.draft"
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _clear_abandoned_drafts(folder: Path) -> None:
    """Delete the drafts of runs that were killed before they could tidy up."""
    for draft in folder.glob(".edukit-*.draft"):
        if writer := _DRAFT.fullmatch(draft.name):
            is_local = writer["machine"] == platform.node()
            has_died = is_local and not psutil.pid_exists(int(writer["process"]))
            with suppress(OSError):
                # Another machine's processes cannot be seen from here, but no write takes a day.
                if has_died or time.time() - draft.stat().st_mtime > _DAY:
                    draft.unlink()
