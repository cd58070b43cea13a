"""What Foldwise needs from Streamlit and plotly beyond their public interfaces.

docs/architecture.md lists each use. Run the browser tests before raising either pin.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from streamlit import runtime
from streamlit.components.v1 import declare_component
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState, get_script_run_ctx

PLOTLY_JS = Path(str(files("plotly") / "package_data" / "plotly.min.js"))


def serve_plotly() -> str:
    """Have Streamlit serve the installed plotly.js, and return its relative address."""
    folder = declare_component("plotly", path=PLOTLY_JS.parent)
    return f"component/{folder.name}/{PLOTLY_JS.name}"


class _PageHash(str):
    """Streamlit makes a widget's id from `str(page_hash)`, and uses the value for all else."""

    namespace: str

    def __str__(self) -> str:
        return self + self.namespace


@contextmanager
def widget_namespace(namespace: str) -> Iterator[None]:
    """Widgets drawn inside keep their keys, yet differ from their namesakes outside."""
    page_hash = _PageHash(ThreadState.get().active_script_hash)
    page_hash.namespace = namespace
    with ThreadState.scoped(active_script_hash=page_hash):
        yield


def address_may_lag() -> bool:
    """A browser sends its address along with every event. Only Back and Forward are about it."""
    context = get_script_run_ctx()
    return context is not None and app_session() is not None and not context.is_history_navigation


def app_session() -> AppSession | None:
    """The server's record of this session. There is none under AppTest."""
    context = get_script_run_ctx()
    session = context and runtime.get_instance().get_app_session(context.session_id)
    return session if isinstance(session, AppSession) else None


def is_connected(session: AppSession) -> bool:
    return runtime.get_instance().is_active_session(session.id)


def end(session: AppSession) -> None:
    """Forget a session whose user has left, with its uploads, widgets and downloads."""
    server = runtime.get_instance()

    async def on_the_servers_thread() -> None:
        server.close_session(session.id)
        session.shutdown()  # closing misses a session whose time has run out
        session.session_state.clear()
        age_downloads()  # shutting down has marked them

    loop = server._get_async_objs().eventloop
    asyncio.run_coroutine_threadsafe(on_the_servers_thread(), loop).result()


def drop_uploads() -> None:
    """Streamlit's own copies of this session's files."""
    if session := app_session():
        runtime.get_instance().uploaded_file_mgr.remove_session_files(session.id)


def age_downloads() -> None:
    """One call marks the files that downloads have made, and the next deletes them."""
    runtime.get_instance().media_file_mgr.remove_orphaned_files()
