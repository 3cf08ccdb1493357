// What the model is told that the runtime has and lacks.

/** The bundled packages that projects are meant to use. A test holds them to the catalogue. */
export const OFFERED = [
  'pytest',
  'Flask',
  'Flask-SQLAlchemy',
  'Flask-Login',
  'Flask-JWT-Extended',
  'Flask-Cors',
  'FastAPI',
  'pydantic',
  'uvicorn',
  'httpx',
  'SQLAlchemy',
  'PyJWT',
  'requests',
  'click',
  'pytz',
  'python-dateutil',
];

interface Means {
  hasIndex: boolean;
  /** The browser can switch stacks. */
  hasThreads: boolean;
}

export function abilitiesWith({ hasIndex, hasThreads }: Means): string {
  return [
    `Code runs on Python 3.14 in a browser, with the standard library (sqlite3, scrypt and pbkdf2 too), ${new Intl.ListFormat('en-GB').format(OFFERED)}.`,
    hasIndex
      ? 'Others in requirements.txt are installed if pure Python (Django) or built for Pyodide (numpy, pandas, lxml, cryptography, bcrypt); do not pin those.'
      : 'No other package can be installed.',
    hasThreads
      ? 'Threads work.'
      : 'Threads fail, so test FastAPI with async routes and httpx.ASGITransport, not TestClient.',
    'There is no network, CDN, listening socket, multiprocessing, async SQLAlchemy or GUI, and subprocess runs only Python: test web apps with a test client, and put outside services behind a fake.',
  ].join(' ');
}
