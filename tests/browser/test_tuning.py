"""The Tune pages under a real mouse."""

import pytest

pytestmark = pytest.mark.slow

CENTRE = "e => (b => [b.x + b.width / 2, b.y + b.height / 2])(e.getBoundingClientRect())"
SLIDERS = {"lasso": "lasso_alpha", "neighbors": "k", "tree": "depth", "boosting": "rounds"}


@pytest.mark.parametrize(
    ("link", "key"),
    [
        *SLIDERS.items(),
        ("neighbors?example=penguins", "k"),
        ("tree?example=penguins", "depth"),
        ("boosting?example=moons", "rounds"),
    ],
)
def test_the_fit_follows_a_held_slider_on_one_screen(visit, url, link, key):
    user = visit(f"{url}/{link}")
    for chart in user.page.locator(".fw-chart").all():
        box = chart.bounding_box()
        assert box["y"] + box["height"] < 900
    move, seen = user.hold(key), []
    for share in (0.02, 0.25, 0.9):
        move(share, steps=3)
        user.page.wait_for_timeout(200)
        seen.append((user.page.locator(".fw-sentence").inner_text(), user.drawing()[0]))
    sentences, fits = zip(*seen, strict=True)
    assert len(set(sentences)) == len(set(map(str, fits))) == 3
    assert user.release().page.locator(".fw-sentence").inner_text() == sentences[-1]


def test_a_student_guesses_and_reveals(visit, url):
    user = visit(f"{url}/polynomial_degree?answers=hidden")
    assert not any(word in user.text for word in ("Advised", "good enough", "Validation MSE"))
    before = user.drawing()
    user.hold("degree")(13 / 15, steps=5)
    user.page.mouse.up()
    user.click("Reveal")  # at once, while the slider's own run may be under way
    reply = user.page.locator(".st-key-reply").inner_text()
    assert all(part in reply for part in ("degree = 13", "overfits", "advised degree = 1"))
    assert "Advised" in user.shown
    assert user.drawing() != before

    user.page.get_by_role("link", name="Next: Ridge").click()
    assert "Advised" not in user.settle().shown
    assert "answers=hidden" in user.page.url
    user.page.get_by_text("Ask first").click()
    assert "Advised" in user.settle().shown


def test_tooltips_give_true_values_and_whole_names(visit, url):
    user = visit(f"{url}/ridge")
    errors, weights = (user.page.locator(".fw-chart").nth(place) for place in (1, 2))

    user.page.mouse.move(
        *errors.locator(".trace")
        .filter(has=user.page.locator(".point"))
        .nth(1)
        .locator(".point")
        .evaluate(CENTRE)
    )
    tip = errors.locator(".hovertext tspan.line")
    tip.first.wait_for()
    assert "alpha: 25" in tip.all_text_contents()
    assert "7.815" in " ".join(tip.all_text_contents())

    box, names = weights.bounding_box(), set()
    for height in range(20, 80, 2):
        user.page.mouse.move(box["x"] + 0.5 * box["width"], box["y"] + height / 100 * box["height"])
        user.page.wait_for_timeout(80)  # plotly throttles hovering
        names.update(weights.locator(".hovertext tspan.line").all_text_contents()[:1])
    assert len(names) > 3
    assert all(name.startswith("minutes per game") for name in names)


def test_a_region_is_gone_once_its_class_is_never_predicted(visit, url):
    user = visit(f"{url}/logistic?example=rare&logistic_degree=2&C=100")
    fills = user.page.locator(".fw-chart").first.locator(".js-fill")
    areas = "all => all.filter(fill => fill.getBBox().width > 0).length"
    assert fills.evaluate_all(areas) == 2
    user.press("C", "Home")
    assert fills.evaluate_all(areas) == 1
