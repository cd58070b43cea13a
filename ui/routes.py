"""The two ways through the pages, and the link at the foot of each page that leads on."""

from dataclasses import dataclass

import streamlit as st

from core.text import _

from . import navigation
from .navigation import Page
from .state.language import translated

CHAPTER = (
    "data",
    "regression_metrics",
    "confusion_matrix",
    "sources_of_error",
    "cross_validation",
    "polynomial_degree",
    "ridge",
    "gradient_descent",
    "logistic",
)


@dataclass(frozen=True)
class Route:
    title: str
    pages: list[Page]

    def after(self, page: Page) -> Page | None:
        return dict(zip(self.pages, self.pages[1:], strict=False)).get(page)


def learn() -> Route:
    """The chapter's pages in its order, the families that it leaves out, and the decision."""
    pages = navigation.pages()
    beyond = [page for page in pages.values() if page.family and page.name not in CHAPTER]
    return Route(_("Learn"), [*(pages[name] for name in CHAPTER), *beyond, *navigation.DECIDE])


def judge() -> Route:
    return Route(_("Judge my data"), [navigation.DATA, *navigation.DECIDE])


def draw_next(page: Page) -> None:
    """Where the routes part, each link names its own."""
    onward = {after: route for route in (learn(), judge()) if (after := route.after(page))}
    with st.container(horizontal=True, horizontal_alignment="right", key="next"):
        for after, route in onward.items():
            label = _("Next: {page}", page=after.title)
            if len(onward) > 1:
                label = _("Next in {route}: {page}", route=route.title, page=after.title)
            st.page_link(
                after.for_streamlit(),
                label=translated(label),
                icon=":material/arrow_forward:",
                icon_position="right",
            )
