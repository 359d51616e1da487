import fcntl
import http.server
import os
import shutil
import subprocess
import threading
from pathlib import Path

import pytest

from stages.runtime import web
from tests.support.workspaces import ROOT, new_workspace, succeed


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"smoke", "released", "out"} & set(item.fixturenames):
            item.add_marker(pytest.mark.pipeline)


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty folder, made the current one."""
    monkeypatch.chdir(tmp_path)
    return Path()


@pytest.fixture
def no_waiting(monkeypatch):
    monkeypatch.setattr(web, "WAITS", (0, 0, 0))


@pytest.fixture
def serve():
    """Start a loopback server that answers with `reply(path, body) -> (status, bytes, length)`."""
    servers = []

    def start(reply):
        class Handler(http.server.BaseHTTPRequestHandler):
            def answer(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                status, content, *length = reply(self.path, body)
                self.send_response(status)
                self.send_header("Content-Length", str(length[0] if length else len(content)))
                self.end_headers()
                self.wfile.write(content)

            do_GET = do_POST = answer

            def log_message(self, *_):
                pass

        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="session")
def smoke(tmp_path_factory):
    """A workspace in which the whole graph has run. Tests that change it work on a copy."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    folder = shared / "žlutý kůň"
    with (shared / "smoke.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "report/out/report.html").exists():
            shutil.rmtree(folder, ignore_errors=True)
            succeed("run", new_workspace(folder, "--profile", "smoke"))
    return folder


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """The files of release 0.1.0, whose results have format 1."""
    folder, commit = tmp_path_factory.mktemp("released"), "0faac0c"
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"needs the commit {commit} in git's history")
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return folder
