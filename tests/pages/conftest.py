import pytest
import streamlit as st


@pytest.fixture
def download(monkeypatch):
    """Press the latest download button with this label, outside the session as Streamlit does."""
    builders, draw = {}, st.download_button

    def note(label, build, *more, **options):
        builders[label] = build
        return draw(label, build, *more, **options)

    monkeypatch.setattr(st, "download_button", note)
    return lambda label: builders[label]()
