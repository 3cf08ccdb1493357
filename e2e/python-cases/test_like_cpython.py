"""Each of these must pass both in the sandbox and on CPython."""

import asyncio
import hashlib
import logging
import os
import subprocess
import sys
import time
import unittest
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest


def test_key_derivation_gives_the_rfc_vectors():
    assert hashlib.pbkdf2_hmac("sha1", b"password", b"salt", 4096).hex() == "4b007901b765489abead49d926f721d065a429c1"
    # So many rounds go to the browser's own PBKDF2.
    many = hashlib.pbkdf2_hmac("sha256", b"pass\0word", b"salt", 400_000, 20)
    assert many.hex() == "31c054083a43c42f520fd22209db36e3b92dc5dd"
    assert hashlib.scrypt(b"password", salt=b"NaCl", n=1024, r=8, p=16).hex().startswith("fdbabe1c9d3472007856e719")
    with pytest.raises(TypeError):
        hashlib.pbkdf2_hmac("sha256", "text", b"salt", 1)
    with pytest.raises(ValueError):
        hashlib.scrypt(b"password", salt=b"salt", n=2**15, r=8, p=1)


@pytest.mark.parametrize("method", ["scrypt", "pbkdf2:sha256:20000"])
def test_werkzeug_hashes_passwords(method):
    from werkzeug.security import check_password_hash, generate_password_hash

    stored = generate_password_hash("sécret", method)
    assert check_password_hash(stored, "sécret") and not check_password_hash(stored, "secret")


def test_zones():
    import pytz
    from dateutil import parser, tz

    summer = parser.parse("1 July 2024 12:00 UTC")
    for zone in (ZoneInfo("Europe/Berlin"), pytz.timezone("Europe/Berlin"), tz.gettz("Europe/Berlin")):
        assert summer.astimezone(zone).hour == 14


def test_the_clock_orders_events_and_sleep_takes_its_time():
    times = [(datetime.now(UTC), sum(range(300)))[0] for _ in range(500)]
    assert times == sorted(set(times))
    time.sleep(0.05)
    assert datetime.now(UTC) - times[-1] >= timedelta(seconds=0.05)


def test_asyncio():
    async def after(delay, queue):
        await asyncio.sleep(delay)
        await queue.put(delay)

    async def main():
        queue = asyncio.Queue()
        await asyncio.gather(after(0.05, queue), after(0, queue))
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(asyncio.Event().wait(), 0.01)
        return [await queue.get(), await queue.get()]

    assert asyncio.run(main()) == asyncio.run(main()) == [0, 0.05]
    with pytest.raises(RuntimeError):
        asyncio.get_running_loop()


class TestAsync(unittest.IsolatedAsyncioTestCase):
    async def test_awaits(self):
        self.assertEqual(await asyncio.sleep(0, "slept"), "slept")


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


def test_a_child_has_its_own_arguments_input_folder_and_environment(tmp_path):
    (tmp_path / "tool.py").write_text(
        "import os, sys\n"
        "print(__name__, sys.argv[1:], input(), os.environ['GIVEN'], os.listdir())\n"
        "os.environ['LEAK'] = '1'\nos.chdir('/')\nos.write(2, b'raw')\nsys.exit(3)"
    )
    folder = os.getcwd()
    child = python("-u", "tool.py", "a b", input="één\n", cwd=tmp_path, env={**os.environ, "GIVEN": "yes"})
    assert (child.returncode, child.stdout, child.stderr) == (3, "__main__ ['a b'] één yes ['tool.py']\n", "raw")
    assert os.getcwd() == folder and not {"LEAK", "GIVEN"} & set(os.environ)


def test_a_child_shares_no_project_module_with_its_parent(tmp_path, monkeypatch):
    (tmp_path / "counter").mkdir()
    (tmp_path / "counter/__init__.py").write_text("seen = []")
    (tmp_path / "counter/__main__.py").write_text("from . import seen\nseen.append(1)\nprint(len(seen))")
    monkeypatch.syspath_prepend(tmp_path)
    counter = __import__("counter")
    counter.seen.append("parent")
    assert [python("-m", "counter", cwd=tmp_path).stdout for _ in range(2)] == ["1\n", "1\n"]
    assert sys.modules["counter"].seen == ["parent"]


def test_a_child_logs_warns_and_exits_as_a_process_does(tmp_path):
    program = (
        "import atexit, logging, warnings\nlogging.basicConfig(level='INFO', format='%(message)s')\n"
        "logging.getLogger('tool').info('logged')\natexit.register(print, 'bye')\n"
        "left_open = open('out.txt', 'w')\nleft_open.write('kept')\nwarnings.warn('careful')\n1 / 0"
    )
    handlers = list(logging.root.handlers)
    for _ in range(2):
        child = python("-c", program, cwd=tmp_path)
        assert (child.returncode, child.stdout, child.stderr.count("logged\n")) == (1, "bye\n", 1)
        assert "UserWarning: careful" in child.stderr and child.stderr.endswith("division by zero\n")
    assert (tmp_path / "out.txt").read_text() == "kept" and logging.root.handlers == handlers


def test_the_other_ways_to_start_a_child(capfd):
    upper = [sys.executable, "-c", "import sys; print(sys.stdin.read().upper(), end='')"]
    with subprocess.Popen(upper, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.communicate(b"abc") == (b"ABC", None)
    source = subprocess.Popen([sys.executable, "-c", "print('piped')"], stdout=subprocess.PIPE)
    assert subprocess.check_output(upper, stdin=source.stdout) == b"PIPED\n"
    assert (source.wait(), source.stdout.close()) == (0, None)
    assert subprocess.getoutput(f"{sys.executable} -c 'import sys; sys.exit(\"no\")'") == "no"
    assert os.system(f"{sys.executable} -c 'print(7); exit(2)'") == 512 and capfd.readouterr().out == "7\n"
    assert python("missing.py").returncode == 2 and python("-m", "missing").returncode == 1
    with pytest.raises(subprocess.CalledProcessError):
        python("-c", "import os; os._exit(1)", check=True)
    with pytest.raises(FileNotFoundError):
        subprocess.run(["no-such-program"])


@pytest.mark.parametrize("program", ["while True: pass", "import time; time.sleep(60)"])
def test_a_child_times_out(program):
    with pytest.raises(subprocess.TimeoutExpired):
        python("-c", program, timeout=0.3)


def test_flask_and_its_companions():
    import flask
    import flask_jwt_extended as tokens
    import flask_login
    from flask_cors import CORS
    from flask_sqlalchemy import SQLAlchemy

    app = flask.Flask(__name__)
    app.config.update(SQLALCHEMY_DATABASE_URI="sqlite://", SECRET_KEY="s" * 32)
    database = SQLAlchemy(app)
    CORS(app)
    tokens.JWTManager(app)

    class User(flask_login.UserMixin, database.Model):
        id = database.Column(database.Integer, primary_key=True)

    flask_login.LoginManager(app).user_loader(lambda name: database.session.get(User, int(name)))

    @app.post("/login")
    def login():
        database.create_all()
        database.session.add(user := User())
        database.session.commit()
        flask_login.login_user(user)
        return tokens.create_access_token("ada")

    @app.get("/me")
    @tokens.jwt_required()
    def me():
        return [tokens.get_jwt_identity(), flask_login.current_user.id]

    client = app.test_client()
    answer = client.get("/me", headers={"Authorization": f"Bearer {client.post('/login').text}"})
    assert (answer.json, answer.headers["Access-Control-Allow-Origin"]) == (["ada", 1], "*")


def test_click_and_coverage(tmp_path):
    import click.testing
    import coverage

    assert click.testing.CliRunner().invoke(click.command()(lambda: click.echo("hi"))).output == "hi\n"
    (tmp_path / "half.py").write_text("if not __name__:\n    unreached = 1\n")
    measured = coverage.Coverage(data_file=None, include=[str(tmp_path / "*")])
    with measured.collect():
        exec(compile((tmp_path / "half.py").read_text(), str(tmp_path / "half.py"), "exec"), {"__name__": "half"})
    assert measured.report() == 50
