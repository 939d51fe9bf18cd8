import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest

from edukit.atomic import create_file, replace_file


def interrupt(*_):
    raise KeyboardInterrupt


@pytest.mark.parametrize("write", [create_file, replace_file])
def test_an_interrupted_write_leaves_nothing(write, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / "file", b"new")
    assert not list(tmp_path.iterdir())


def test_an_interrupted_replacement_keeps_the_old_file(tmp_path, monkeypatch):
    (tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        replace_file(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"old"


def test_a_private_file_stays_private_when_replaced_through_a_link(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch(mode=0o600)
    link.symlink_to(file)
    replace_file(link, b"new")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_file_that_appears_during_the_write_is_kept(tmp_path, monkeypatch):
    file = tmp_path / "file"
    monkeypatch.setattr(os, "fsync", lambda _: file.write_bytes(b"theirs"))
    create_file(file, b"ours")
    assert file.read_bytes() == b"theirs"


def test_a_file_is_created_on_a_disk_without_links(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    create_file(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (tmp_path / "file").write_bytes(b"old")
    (tmp_path / "file").chmod(0o444)
    if os.geteuid() == 0:  # root may write anything
        monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(PermissionError, match="read-only"):
        replace_file(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"old"


@pytest.fixture
def writer(tmp_path):
    """Another process, held in the middle of a write until it gets a line of input."""
    code = (
        "import os, pathlib; from edukit.atomic import create_file\n"
        "os.fsync = lambda _: input('writing\\n')\n"
        "create_file(pathlib.Path('theirs'), b'whole')"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, **pipes) as process:
        assert process.stdout.readline() == b"writing\n"
        yield process


@pytest.mark.parametrize("write", [create_file, replace_file])
def test_the_next_write_clears_a_killed_one_and_nothing_else(write, writer, tmp_path):
    writer.kill()
    writer.wait()
    assert len(list(tmp_path.iterdir())) == 1
    students = {tmp_path / name for name in ["file", ".edukit-notes", ".edukit-essay-1-2.draft"]}
    for file in students:
        file.touch()
        os.utime(file, (0, 0))
    write(tmp_path / "file", b"new")
    assert set(tmp_path.iterdir()) == students


def test_a_write_in_another_process_is_left_to_finish(writer, tmp_path):
    create_file(tmp_path / "ours", b"new")
    writer.communicate(b"\n")
    assert (tmp_path / "theirs").read_bytes() == b"whole"


def test_another_machines_draft_is_cleared_only_when_it_is_old(writer, tmp_path, monkeypatch):
    writer.kill()
    writer.wait()
    [draft] = tmp_path.iterdir()
    monkeypatch.setattr(platform, "node", lambda: "elsewhere")
    create_file(tmp_path / "file", b"new")
    assert draft.exists()
    os.utime(draft, (0, 0))
    create_file(tmp_path / "file", b"new")
    assert not draft.exists()
