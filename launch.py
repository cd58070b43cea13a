"""The installed command: foldwise [table, project or course folder] [Streamlit's flags]"""

import os
import sys
from pathlib import Path

from streamlit.web import cli

USAGE = """\
usage: foldwise [PATH] [--server.port=8501 ...]

Starts Foldwise on this machine. PATH is a table, a .foldwise project, or a
folder of projects, which become examples.
Every flag of `streamlit run` is passed on."""


def main() -> None:
    flags, paths = _flags_and_paths(sys.argv[1:])
    if {"-h", "--help"} & set(flags):
        print(USAGE)
        return
    if len(paths) > 1:
        sys.exit(f"foldwise: name one file or folder, not {len(paths)}.")
    if paths:
        _hand_to_the_app(paths[0])
    # Left alone, Streamlit listens on every interface. A later flag overrides this one.
    app = Path(__file__).with_name("app.py")
    cli.main(["run", str(app), "--server.address=127.0.0.1", *flags], prog_name="streamlit")


def _flags_and_paths(arguments: list[str]) -> tuple[list[str], list[str]]:
    flags: list[str] = []
    paths: list[str] = []
    for argument in arguments:
        is_value = flags and flags[-1].startswith("--") and "=" not in flags[-1]
        if argument.startswith("-") or is_value:
            flags.append(argument)
        else:
            paths.append(argument)
    return flags, paths


def _hand_to_the_app(named: str) -> None:
    path = Path(named).resolve()
    if not os.access(path, os.R_OK):
        sys.exit(f"foldwise: cannot read the file {named}.")
    if not path.is_dir():
        os.environ["FOLDWISE_FILE"] = str(path)
    elif any(path.glob("*.foldwise")):
        os.environ["FOLDWISE_COURSE"] = str(path)
    else:
        sys.exit(f"foldwise: the folder {named} holds no .foldwise project.")
