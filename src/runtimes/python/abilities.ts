// What the model is told that the runtime has and lacks.

/** The bundled packages that projects are meant to use. A test holds them to the catalogue. */
export const OFFERED = [
  'pytest',
  'Flask',
  'Flask-SQLAlchemy',
  'Flask-Login',
  'Flask-JWT-Extended',
  'Flask-Cors',
  'PyJWT',
  'requests',
  'click',
  'pytz',
  'python-dateutil',
];

export const ABILITIES = `Code runs on Python 3.14 in a browser, with the standard library (sqlite3 too), ${new Intl.ListFormat('en-GB').format(OFFERED)}. Other packages in requirements.txt can be installed only if they are pure Python (no bcrypt, cryptography or numpy; scrypt and pbkdf2 work). There is no network, CDN, thread, listening socket or GUI, and subprocess runs only Python: test web apps with a test client, and put outside services behind a fake.`;
