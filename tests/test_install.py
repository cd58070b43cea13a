"""Fresh environments: the repository as a host deploys it, and the installed command."""

import select
import socket
import socketserver
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import psutil
import pytest

from tests.browsing import ROOT, serve
from tests.tables import linear

pytestmark = pytest.mark.install
PREFIX = b"/~/+"  # where Community Cloud mounts an app
TABLE = linear().rename(columns={"y": "harvest"}).to_csv(index=False).encode()


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def environment(folder, *requirements):
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin" / "python", "-m", "pip", "install", "--quiet", *requirements)
    return folder / "bin"


@contextmanager
def behind_a_prefix(url):
    """A proxy that serves the app under PREFIX, and nothing outside it."""
    strays = []

    class Proxy(socketserver.StreamRequestHandler):
        rbufsize = 0

        def handle(self):
            head = list(iter(lambda: self.rfile.readline().rstrip(), b""))
            if not head or PREFIX + b"/" not in head[0]:
                strays.extend(head[:1])
                return
            head[0] = head[0].replace(PREFIX, b"", 1)
            if b"upgrade: websocket" not in map(bytes.lower, head):  # one request a connection
                head = [h for h in head if not h.lower().startswith(b"connection:")]
                head.append(b"Connection: close")
            with (
                socket.create_connection(("127.0.0.1", int(url.split(":")[-1]))) as app,
                suppress(OSError),
            ):
                app.sendall(b"\r\n".join([*head, b"", b""]))
                other = {app: self.request, self.request: app}
                while data := (side := select.select(other, [], [])[0][0]).recv(65536):
                    other[side].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Proxy) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_address[1]}{PREFIX.decode()}", strays
        finally:
            proxy.shutdown()


def drags_live(user):
    before = user.shown, user.drawing()
    user.hold("alpha")(0.7, steps=3)
    user.page.wait_for_timeout(400)
    moved = user.shown != before[0] and user.drawing() != before[1]
    user.release()
    return moved


def test_the_repository_deploys_as_it_is(visit, tmp_path):
    run("git", "clone", "--quiet", ROOT, tmp_path / "clone")
    python = (
        environment(tmp_path / "venv", "-r", tmp_path / "clone" / "requirements.txt") / "python"
    )
    command = [python, "-m", "streamlit", "run", "app.py", "--server.address=127.0.0.1"]
    with serve(command, tmp_path / "clone") as (url, _), behind_a_prefix(url) as (public, strays):
        user = visit(f"{public}/ridge?example=cars&alpha=100")
        assert "Slider: alpha = 100" in user.shown
        assert drags_live(user)
        assert "harvest" in user.upload("mine.csv", TABLE).go("verdict").go("ridge").shown
        assert user.requests_outside(public) == []
        assert strays == []


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command(source, visit, tmp_path):
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
    tools = environment(tmp_path / "venv", next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}"))
    packages = next(tmp_path.glob("venv/lib/*/site-packages"))
    assert not {"core", "ui", "pages", "data", "app.py"} & {
        path.name for path in packages.iterdir()
    }
    for shipped in ("data/licences/GPL-2.txt", "data/licences/GPL-3.txt", "ui/locale/zh-TW.po"):
        assert (packages / "foldwise" / shipped).read_bytes() == (ROOT / shipped).read_bytes()
    code = "from foldwise.core import regression_metrics as m; print(m([1, 3], [2, 5]).mse)"
    assert run(tools / "python", "-c", code, cwd=tmp_path) == "2.5\n"

    (tmp_path / "my table.csv").write_bytes(TABLE)
    with serve([tools / "foldwise", "--theme.baseFontSize", "15", "my table.csv"], tmp_path) as (
        url,
        process,
    ):
        listening = [
            c.laddr.ip
            for c in psutil.Process(process.pid).net_connections()
            if c.status == "LISTEN"
        ]
        assert listening == ["127.0.0.1"]
        user = visit(f"{url}/ridge")
        assert "harvest" in user.shown
        assert drags_live(user)
        assert b"<h1>Predicting &quot;harvest&quot;" in user.go("verdict").download("Report")
        assert user.requests_outside(url) == []
