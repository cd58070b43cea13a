"""`streamlit run`, with reading held back until a test lets it go on, and a log of what happens."""

import gc
import os
import sys
import threading
import time
from pathlib import Path

from streamlit.web import cli

from core import read_table
from ui.host import work_queue
from ui.state import uploads

FOLDER = Path(os.environ["PROBE_FOLDER"])


def note(event):
    with (FOLDER / "events").open("a") as log:
        print(event, file=log)


def held_back(data, name, **options):
    note(f"started {name}")
    try:
        while not (FOLDER / "go").exists():
            time.sleep(0.01)
    except BaseException:
        note(f"stopped {name}")
        raise
    return read_table(data, name, **options)


def count_files():
    """Ours and Streamlit's records of an upload, whoever holds them."""
    while True:
        time.sleep(0.2)
        if (FOLDER / "count").exists():
            holders = [each for each in gc.get_objects() if type(each).__name__ in HOLDERS]
            note(f"held {len(holders)}")
            del holders


HOLDERS = "Upload", "UploadedFile", "UploadedFileRec"
uploads.read_table = held_back
uploads.costs.READ_SECONDS = 1  # so that every read is heavy
uploads.costs.READ_BYTES *= float(os.environ.get("PROBE_GREED", 1))
work_queue.QUEUE._cores = 1
threading.Thread(target=count_files, daemon=True).start()
cli.main(["run", "app.py", "--server.address=127.0.0.1", *sys.argv[1:]])
