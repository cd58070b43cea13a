"""The download of the book's table, against a loopback stand-in with a made-up table."""

import hashlib
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix, mean_squared_error
from sklearn.model_selection import train_test_split

from tests.browsing import free_port
from tests.driving import App
from tests.oracles import logistic, ridge
from tests.tables import csv_of, linear
from ui.state import book

RNG = np.random.default_rng(0)
PLAYERS = pd.DataFrame(
    RNG.uniform(1, 9, (120, 4)), columns=["heightMeters", "weightKilograms", "apg", "rpg"]
)
PLAYERS["pos"] = np.where(
    PLAYERS["apg"] + RNG.normal(size=120) > 5,
    RNG.choice(["G", "G-F"], 120),
    RNG.choice(["C", "F-G"], 120),
)
BODY = csv_of(PLAYERS)


@pytest.fixture
def mirror(monkeypatch):
    asked, finished = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            with suppress(OSError):
                self.send_response(404 if self.path == "/absent" else 200)
                self.end_headers()
                while self.path == "/slow" and not finished.wait(0.05):
                    self.wfile.write(b" ")
                self.wfile.write(BODY if self.path == "/right" else b"something else")

        def log_message(self, *_):
            pass

    def point_at(path):
        port = free_port() if path == "nobody" else server.server_port
        monkeypatch.setenv("FOLDWISE_BOOK_URL", f"http://127.0.0.1:{port}/{path}")
        return asked

    monkeypatch.setattr(book, "SHA256", hashlib.sha256(BODY).hexdigest())
    monkeypatch.setattr(book, "SECONDS", 0.5)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield point_at
        finished.set()
        server.shutdown()


def test_one_click_applies_the_chapters_tasks_and_settings(mirror):
    asked, app = mirror("right"), App("regression_metrics", example="book")
    assert asked == []
    app.click("Download")
    train, valid = train_test_split(PLAYERS, test_size=0.33, random_state=42)
    weight = (
        ridge(0)
        .fit(train[["heightMeters"]], train["weightKilograms"])
        .predict(valid[["heightMeters"]])
    )
    assert app.numbers("Validation")[0] == pytest.approx(
        mean_squared_error(valid["weightKilograms"], weight), rel=5e-4
    )
    said = (
        logistic(1)
        .fit(train[["apg", "rpg"]], train["pos"].str[0] != "G")
        .predict(valid[["apg", "rpg"]])
    )
    app.go("confusion_matrix")
    shown = [app.numbers("Actual: G or G-F"), app.numbers("Actual: C or F-G")]
    assert shown == confusion_matrix(valid["pos"].str[0] != "G", said).tolist()
    assert asked == ["/right"]


@pytest.mark.parametrize(
    ("path", "cause"),
    [("wrong", "checksum"), ("slow", "too long"), ("absent", "Not Found"), ("nobody", "refused")],
)
def test_a_failed_download_leaves_the_current_data(mirror, path, cause):
    mirror(path)
    app = App("regression_metrics").upload(linear()).set(degree=2)
    before = app.text
    assert cause in app.set(example="book").click("Download").errors[0]
    assert app.text == before


def test_the_chapters_settings_set_its_tasks_on_an_upload_of_the_books_table():
    app = App("data").upload(PLAYERS.assign(age=np.arange(120) % 17)).click("Use the chapter's")
    app.go("regression_metrics")
    assert app.widget("number_target").value == "weightKilograms"
    assert app.widget("number_features").value == ["heightMeters"]
    app.go("confusion_matrix")
    assert app.widget("class_features").value == ["apg", "rpg"]
    assert app.widget("positive").value == ["C", "F-G"]
