"""The two ways in, followed by the links that the pages show."""

import pytest

from tests.driving import PAGES, App


def links(app):
    return [link.proto.page for link in app.at.get("page_link")]


def next_pages(app):
    return [link.proto.page for link in app.at.get("page_link") if "Next" in link.proto.label]


@pytest.mark.slow
def test_next_leads_through_the_chapter_in_its_order_and_on_to_the_verdict():
    app, visited = App("data"), ["data"]
    while visited[-1] != "verdict":
        visited.append(next_pages(app)[0])
        if visited[-1] != "verdict":
            app.go(visited[-1])
    assert visited[1:7] == [
        *("regression_metrics", "confusion_matrix", "sources_of_error", "cross_validation"),
        *("polynomial_degree", "ridge"),
    ]
    assert set(PAGES[: PAGES.index("verdict")]) - set(visited) == {"start", "predictions"}
    assert links(App())[: len(visited)] == visited


def test_the_short_way_goes_from_the_data_to_the_decision():
    decide = PAGES[PAGES.index("verdict") :]
    assert links(App())[-1 - len(decide) :] == ["data", *decide]
    assert next_pages(App("data")) == ["regression_metrics", "verdict"]
