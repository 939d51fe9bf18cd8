"""The `edukit` command: open the course, present a lesson, or print launch links."""

import argparse
import os
import signal
import sys
from pathlib import Path

from .launch.lessons import all_lessons, copy_lessons, find_lesson
from .launch.links import launch_table
from .launch.server import EDITOR, LIVE_PAGE, serve


def main(argv: list[str] | None = None) -> None:
    """Run the command. A mistake ends it with one line of advice."""
    try:
        _run(sys.argv[1:] if argv is None else argv)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except ValueError as error:
        sys.exit(f"edukit: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _run(words: list[str]) -> None:
    # A plain `edukit --port 9000` has no command word, which argparse's subparsers cannot allow.
    commands = {"present": present, "links": links}
    try:
        if words and words[0] in commands:
            commands[words[0]](words[1:])
        else:
            open_course(words)
    finally:
        print(end="", flush=True)  # A closed pipe must fail now, while `main` can answer it.


def open_course(words: list[str]) -> None:
    """Copy the lessons, and open the start page in JupyterLab."""
    parser = _server_parser(
        "edukit",
        "Copy the lessons into a folder of your own, and open them in JupyterLab.\n"
        "Your files are never overwritten. To start a lesson afresh, delete or rename it.\n\n"
        "other commands, each with its own --help:\n"
        "  edukit present LESSON  show a lesson as a live page, with nothing to run\n"
        "  edukit links           print launch links for Binder and JupyterHub",
    )
    args, options = _parse(parser, words)
    _copy_and_serve(all_lessons()[0], args.dir, EDITOR, options)


def present(words: list[str]) -> None:
    """Show a lesson, or any notebook, as a live page."""
    parser = _server_parser(
        "edukit present",
        "Show a lesson as a live page, with nothing to run. Cells tagged setup or hide-input\n"
        "show only their output, and cells tagged exercise do not show.",
    )
    parser.add_argument(
        "lesson",
        metavar="LESSON",
        help="a lesson's number (4) or name (maximum_margin), or a notebook file of your own",
    )
    args, options = _parse(parser, words)
    notebook = Path(args.lesson).expanduser()
    if notebook.suffix == ".ipynb" and notebook.is_file():
        serve(notebook.resolve(), LIVE_PAGE, options)
    else:
        _copy_and_serve(find_lesson(args.lesson), args.dir, LIVE_PAGE, options)


def links(words: list[str]) -> None:
    """Print a Markdown table of launch links."""
    parser = argparse.ArgumentParser(
        "edukit links", description="Print Markdown launch links and badges for each lesson."
    )
    parser.add_argument(
        "repository",
        nargs="?",
        metavar="REPOSITORY_URL",
        help="your public copy of the course (default: this folder's git remote)",
    )
    parser.add_argument("--ref", default="HEAD", help="a branch or tag (default: the main branch)")
    parser.add_argument("--hub", metavar="URL", help="add links for a JupyterHub with nbgitpuller")
    args = parser.parse_args(words)
    print(launch_table(args.repository, args.ref, args.hub))


def _server_parser(name: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        name,
        description=description,
        epilog="Other options, such as --ip, go to Jupyter's server. Stop it with Ctrl+C.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument(
        "--dir",
        type=Path,
        default="edukit-course",
        metavar="FOLDER",
        help="where your copy of the lessons is kept (default: ./edukit-course)",
    )
    parser.add_argument("--port", type=int, help="the port to serve on (default: 8888)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    return parser


def _parse(
    parser: argparse.ArgumentParser, words: list[str]
) -> tuple[argparse.Namespace, list[str]]:
    """Our own arguments, and the options for Jupyter's server."""
    args, options = parser.parse_known_args(words)
    if options and not options[0].startswith("-"):
        parser.error(f"{options[0]!r} is not expected here. See: edukit --help")
    if args.port is not None:
        options.append(f"--port={args.port}")
    if args.no_browser:
        options.append("--no-browser")
    return args, options


def _copy_and_serve(lesson: Path, folder: Path, view: str, options: list[str]) -> None:
    # Treat SIGTERM like Ctrl+C, so that an unfinished copy is cleared away.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = folder.expanduser().resolve()
    copy_lessons(folder)
    print(f"Your lessons are in {folder}. Press Ctrl+C here to stop.", flush=True)
    serve(folder / lesson.name, view, options)
