"""A user who speaks Streamlit's protocol directly: many browsers would take the server's cores."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import Any
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

import psutil
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

from tests.browsing import STREAMLIT, serve

SMALLEST_HOST_MB = 690
PATIENCE_SECONDS = 900
DIRECT = build_opener(ProxyHandler({}))


@contextmanager
def smallest_host() -> Iterator[tuple[str, psutil.Process]]:
    """A cold server on loopback. These users keep no cookies, and a fault shows as one."""
    flags = "--server.enableXsrfProtection=false", "--client.showErrorDetails=full"
    with serve((*STREAMLIT, *flags), FOLDWISE_MEMORY_MB=str(SMALLEST_HOST_MB)) as (url, process):
        yield url, psutil.Process(process.pid)


class User:
    def __init__(self, url: str, socket: Any) -> None:
        self.url, self.socket = url, socket
        self.session_id = ""
        self.widgets: list[WidgetState] = []
        self.elements: list[Element] = []  # all that the last run drew
        self.tabs: list[str] = []

    def shown(self, kind: Any) -> list[Any]:
        return [getattr(element, kind) for element in self.elements if element.HasField(kind)]

    @property
    def errors(self) -> list[str]:
        return [alert.body for alert in self.shown("alert") if alert.format == Alert.ERROR]

    async def open(self, page: str, link: Mapping[str, object] | None = None) -> float:
        """Return the seconds until the page was whole."""
        message, start = BackMsg(), time.perf_counter()
        message.rerun_script.page_name = page
        message.rerun_script.query_string = urlencode(link or {})
        message.rerun_script.is_history_navigation = True  # so that an earlier link is followed too
        message.rerun_script.widget_states.widgets.extend(self.widgets)
        await self.socket.send(message.SerializeToString())
        while (await self._until("script_finished")).script_finished:  # 0: it ran to its end
            pass
        if faults := self.shown("exception"):
            raise RuntimeError(f"{page} {link} failed: {faults[0].message}")
        return time.perf_counter() - start

    async def upload(self, data: bytes) -> None:
        """The next page that is opened reads it."""
        boundary = uuid4().hex
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="table.csv"'
        body = b"".join([f"{head}\r\n\r\n".encode(), data, f"\r\n--{boundary}--\r\n".encode()])
        address = f"{self.url}/_stcore/upload_file/{self.session_id}/{boundary}"
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        await asyncio.to_thread(_fetch, Request(address, body, headers, method="PUT"))
        uploader = next(each for each in self.shown("file_uploader") if each.id.endswith("-upload"))
        state = WidgetState(id=uploader.id)
        files = state.file_uploader_state_value.uploaded_file_info
        files.add(name="table.csv", size=len(data), file_id=boundary)
        self.widgets = [state]

    async def download(self, button: Any) -> bytes:
        message = BackMsg()
        message.backend_operation_request.session_id = self.session_id
        message.backend_operation_request.deferred_file.file_id = button.deferred_file_id
        await self.socket.send(message.SerializeToString())
        reply = (await self._until("backend_operation_response")).backend_operation_response
        if reply.error_msg:
            raise RuntimeError(f"{button.label}: {reply.error_msg}")
        return await asyncio.to_thread(_fetch, Request(self.url + reply.deferred_file.url))

    async def _until(self, kind: Any) -> ForwardMsg:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                reply = ForwardMsg.FromString(await self.socket.recv())
                if reply.HasField("new_session"):  # sent as each run starts
                    self.elements, self.tabs = [], []
                self.session_id = reply.new_session.initialize.session_id or self.session_id
                if reply.delta.HasField("new_element"):
                    self.elements.append(reply.delta.new_element)
                if reply.delta.add_block.HasField("tab"):
                    self.tabs.append(reply.delta.add_block.tab.label)
                if reply.HasField(kind):
                    return reply


@asynccontextmanager
async def arriving(url: str) -> AsyncIterator[User]:
    address = f"ws{url.removeprefix('http')}/_stcore/stream"
    async with connect(address, max_size=None, proxy=None, ping_interval=None) as socket:
        yield User(url, socket)


def _fetch(request: Request) -> bytes:
    with DIRECT.open(request, timeout=PATIENCE_SECONDS) as response:
        content: bytes = response.read()
    return content
