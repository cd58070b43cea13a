"""With `answers=hidden`, a student guesses before the page tells."""

import pytest

from core.families import FAMILIES
from tests.driving import App

TELLING = ("Advised", "Lowest", "Good enough", "good enough", "overfits", "underfits", "Stop here")
PAGES = ["start", *(name for name, family in FAMILIES.items() if family.lesson)]


def tells(app):
    """Whether anything that was sent to the browser gives the answer away."""
    return any(word in str(app.views) for word in TELLING)


@pytest.mark.parametrize("page", PAGES)
def test_nothing_tells_until_the_reveal(page):
    app = App(page, answers="hidden")
    assert app.views
    assert not tells(app)
    assert len(app.at.latex) <= 1
    if page != "start":
        assert not tells(app.tab("Side by side"))
        assert "MSE" not in app.text
        app.tab("Live")
    assert tells(app.click("Reveal"))


def test_the_guess_is_compared_and_stays_while_the_slider_moves():
    app = App("polynomial_degree", answers="hidden").set(degree=13).click("Reveal")
    reply, (guessed, advised) = app.messages, (app.row(name)[1] for name in ("Slider", "Advised"))
    assert all(part in reply for part in ("degree = 13", "overfits", guessed, advised))
    assert app.set(degree=2).messages == reply
    assert not tells(app.click("Guess again"))
    assert "exactly" in app.set(degree=1).click("Reveal").messages


def test_it_holds_on_other_pages_and_tables_and_each_is_a_new_question():
    app = App("tree").set(answers=True).click("Reveal")
    assert not tells(app.go("ridge"))
    assert tells(app.go("tree"))
    assert not tells(app.set(example="cars"))
    assert "hidden" in app.at.query_params["answers"]
    assert tells(app.set(answers=False))
    assert "answers" not in app.at.query_params
