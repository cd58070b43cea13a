"""The installed command: foldwise [table.csv] [Streamlit's flags]"""

import os
import sys
from pathlib import Path

from streamlit.web import cli

USAGE = """\
usage: foldwise [TABLE] [--server.port=8501 ...]

Starts Foldwise on this machine, on TABLE if one is named.
Every flag of `streamlit run` is passed on."""


def main() -> None:
    flags, tables = list[str](), list[str]()
    for argument in sys.argv[1:]:
        is_value = flags and flags[-1].startswith("--") and "=" not in flags[-1]
        (flags if argument.startswith("-") or is_value else tables).append(argument)
    if {"-h", "--help"} & set(flags):
        print(USAGE)
        return
    if len(tables) > 1:
        sys.exit(f"foldwise: name one table, not {len(tables)}.")
    if tables:
        path = Path(tables[0]).resolve()
        if not (path.is_file() and os.access(path, os.R_OK)):
            sys.exit(f"foldwise: cannot read the file {tables[0]}.")
        os.environ["FOLDWISE_FILE"] = str(path)
    # Left alone, Streamlit listens on every interface. A later flag overrides this one.
    app = Path(__file__).with_name("app.py")
    cli.main(["run", str(app), "--server.address=127.0.0.1", *flags], prog_name="streamlit")
