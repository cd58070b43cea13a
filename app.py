"""Foldwise's entry point: streamlit run app.py"""

from ui.host import head_start

head_start.load_plotly()

from ui import router  # noqa: E402 (on a cold server this takes over a second)

router.run()
