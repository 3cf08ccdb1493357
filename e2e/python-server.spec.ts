// The preview's Python server, without its frame.
import { expect } from '@playwright/test';
import type { Visit } from './page/main.ts';
import { encode, test, type Sandbox } from './support/sandbox.ts';

const visit = (sandbox: Sandbox, files: Record<string, string>, ...groups: (string | Visit | string[])[]) =>
  sandbox.call(
    'visit',
    encode(files),
    groups.map((group) => [group].flat().map((each) => (typeof each === 'string' ? { url: each } : each))),
  );

const ASGI_APP = `import asyncio, itertools, sqlite3
from contextlib import asynccontextmanager
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.responses import PlainTextResponse as Text, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.templating import Jinja2Templates

def broken(request):
    return Text(str(request.state.db.execute("select 1").fetchone()))

@asynccontextmanager
async def lifespan(app):
    yield {"queue": asyncio.Queue(), "db": sqlite3.connect(":memory:")}

async def take(request):
    return Text(await request.state.queue.get())

async def put(request):
    async def later():
        await asyncio.sleep(0.2)
        request.state.queue.put_nowait(request.path_params["text"])
    return Text("queued", background=BackgroundTask(later))

async def page(request):
    form = await request.form()
    return Jinja2Templates("templates").TemplateResponse(request, "page.html", {"said": [form["a"], request.cookies["b"], request.query_params["c"]]})

app = Starlette(lifespan=lifespan, routes=[
    Route("/take", take), Route("/put/{text}", put), Route("/page", page, methods=["POST"]), Route("/broken", broken),
    Route("/stream", lambda request: StreamingResponse(iter("abc"))),
    Route("/endless", lambda request: StreamingResponse(itertools.repeat("x" * 10**7))),
    Mount("/static", StaticFiles(directory="static")),
])
`;

test('an ASGI app keeps its state and its loop, and its requests overlap', async ({ sandbox }) => {
  const files = {
    'requirements.txt': 'starlette\njinja2\npython-multipart\n',
    'main.py': ASGI_APP,
    'static/a.css': 'a {}',
    'templates/page.html': '{{ said|join(" ") }}',
  };
  const headers = { 'content-type': 'application/x-www-form-urlencoded', cookie: 'b=two' };
  const form = { method: 'POST', url: '/page?c=three', headers, body: 'a=one' };
  const { answers, log } = await visit(
    sandbox,
    files,
    ['/take', '/put/Zo%C3%AB'],
    form,
    '/broken',
    '/endless',
    '/stream',
    '/static/a.css',
  );
  expect(answers).toEqual([
    '200 Zoë',
    '200 queued',
    '200 one two three',
    '500 Internal Server Error',
    `200 ${'x'.repeat(200)}`,
    '200 abc',
    '200 a {}',
  ]);
  expect(log).toMatch(/File "main.py", line 11, in broken.*same thread.*cut off GET \/endless after 50 MB/s);
});

test('a start-up that fails is shown at its line', async ({ sandbox }) => {
  const main = ASGI_APP.replace('":memory:"', '1 / 0');
  const files = { 'main.py': main, 'static/a.css': '', 'requirements.txt': 'jinja2' };
  await expect(visit(sandbox, files)).rejects.toThrow(
    /main.py could not be started.*line 15, in lifespan.*ZeroDivisionError/s,
  );
});

test('a connection that the first thread opened fails in a request, unless the server has one thread', async ({
  sandbox,
}) => {
  const app = (options: string) => ({
    'app.py': `import sqlite3\nfrom flask import Flask\napp, db = Flask(__name__), sqlite3.connect(":memory:")
app.get("/")(lambda: str(db.execute("select 7").fetchone()[0]))\nif __name__ == "__main__":\n    app.run(${options})\n`,
  });
  expect(await visit(sandbox, app(''), '/')).toEqual({
    answers: [expect.stringMatching(/^500/)],
    log: expect.stringMatching(
      /"app.py", line 4.*SQLite objects created in a thread can only be used in that same thread/s,
    ),
  });
  expect((await visit(sandbox, app('threaded=False'), '/')).answers).toEqual(['200 7']);
});
