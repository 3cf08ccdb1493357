import { edit, program, view, write } from './script.ts';

export const SPEC = '# Greeter\n\n1. `GET /hello/<name>` greets by name.\n2. Names are capitalised.';

const APP = `from flask import Flask

from greeting import greet

app = Flask(__name__)


@app.get("/hello/<name>")
def hello(name):
    return greet(name)
`;
const TEST_APP = `from app import app


def test_greets_by_name():
    assert app.test_client().get("/hello/Ada").text == "Hello, Ada! 👋"
`;
const GREETING = 'def greet(name):\n    return f"Hello, {name}! 👋"\n';
const TEST_GREETING = `from greeting import greet


def test_capitalises():
    assert greet("ada") == "Hello, Ada! 👋"
`;

/** Two instructions. The second writes a failing test first, and then mends the code. */
export const GREETER = program(
  [write({ 'app.py': APP, 'greeting.py': GREETING, 'test_app.py': TEST_APP, 'requirements.txt': 'Flask\npytest\n' })],
  [
    write({ 'tests/test_greeting.py': TEST_GREETING }),
    view('greeting.py'),
    edit('greeting.py', '{name}', '{name.title()}'),
  ],
);

export const GREETER_FILES = {
  'app.py': APP,
  'greeting.py': GREETING.replace('{name}', '{name.title()}'),
  'requirements.txt': 'Flask\npytest\n',
  'test_app.py': TEST_APP,
  'tests/test_greeting.py': TEST_GREETING,
};

export const SMALL_FILES = {
  'double.py': 'def double(number):\n    return 2 * number\n',
  'test_double.py': 'from double import double\n\n\ndef test_doubles():\n    assert double(2) == 4\n',
};
export const SMALL = program([write(SMALL_FILES), view('double.py')]);
