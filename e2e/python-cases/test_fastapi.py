"""Each of these must pass both in the sandbox and on CPython."""

import contextlib
import sqlite3
import threading

import anyio
import pytest
from fastapi import BackgroundTasks, Depends, FastAPI, WebSocket
from fastapi.responses import StreamingResponse
from fastapi.testclient import TestClient

events = []
database = sqlite3.connect(":memory:")


@contextlib.asynccontextmanager
async def lifespan(_app):
    events.append("started")
    yield
    events.append("stopped")


def session():
    events.append("opened")
    yield threading.get_ident()
    events.append("closed")


async def loop_thread():
    return threading.get_ident()


app = FastAPI(lifespan=lifespan)


@app.middleware("http")
async def add_header(request, call_next):
    response = await call_next(request)
    response.headers["x-seen"] = "yes"
    return response


@app.get("/plain")
def plain(tasks: BackgroundTasks, worker: int = Depends(session), loop: int = Depends(loop_thread)):
    tasks.add_task(events.append, "background")
    return [worker, loop]


@app.get("/async")
async def waiting(n: int):
    await anyio.sleep(0.001)
    return n


@app.get("/stream")
def stream():
    return StreamingResponse(iter(["a", "b"]))


@app.get("/query")
def query():
    return database.execute("select 1").fetchone()


@app.websocket("/echo")
async def echo(socket: WebSocket):
    await socket.accept()
    await socket.send_text((await socket.receive_text()).upper())
    await socket.close()


@pytest.mark.parametrize("lasting", [False, True])
def test_routes_dependencies_and_background_tasks(lasting):
    events.clear()
    with TestClient(app) if lasting else contextlib.nullcontext(TestClient(app)) as client:
        response = client.get("/plain")
        assert len({threading.get_ident(), *response.json()}) == 3 and response.headers["x-seen"] == "yes"
        assert sorted(events) == ["background", "closed", "opened", *["started"] * lasting]
        assert (client.get("/async?n=2").json(), client.get("/async?n=x").status_code) == (2, 422)
        assert client.get("/stream").text == "ab"
        with client.websocket_connect("/echo") as socket:
            socket.send_text("hi")
            assert socket.receive_text() == "HI"
    assert ("stopped" in events) == lasting


def test_a_route_cannot_use_the_main_threads_connection():
    with pytest.raises(sqlite3.ProgrammingError, match="same thread"):
        TestClient(app).get("/query")
    assert TestClient(app, raise_server_exceptions=False).get("/query").status_code == 500
