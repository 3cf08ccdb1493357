// Made-up secrets, put together at run time so that no scanner finds one in this repository.
import { createHash, generateKeyPairSync } from 'node:crypto';
import { strFromU8, unzipSync } from 'fflate';

const random = (seed: string, length: number) =>
  createHash('sha512').update(seed).digest('base64').replaceAll(/\W/g, '').slice(0, length);

const pair = generateKeyPairSync('rsa', { modulusLength: 1024 });
const pem = (type: 'pkcs1' | 'pkcs8') => pair.privateKey.export({ type, format: 'pem' }).toString();
const linesOf = (key: string) => key.split('\n').filter((line) => line.length > 40);

const value = {
  database: random('database', 14),
  session: random('session', 32),
  npm: `npm_${random('npm', 36)}`,
  aws: random('aws', 40),
  pypi: `pypi-${random('pypi', 60)}`,
  netrc: random('netrc', 12),
  github: `ghp_${random('github', 36)}`,
  yaml: random('yaml', 20),
};

export const SECRET_FILES = {
  '.env': `DEBUG=true\r\nDATABASE_URL=postgres://shop:${value.database}@db.shop.io/shop\r\nSESSION_SECRET="${value.session}"\r\n`,
  'certs/server.pem': pem('pkcs8'),
  'deploy/id_rsa': pem('pkcs1'),
  '.npmrc': `//npm.shop.io/:_authToken=${value.npm}\n`,
  '.aws/credentials': `[default]\naws_secret_access_key = ${value.aws}\n`,
  '.pypirc': `[pypi]\nusername = __token__\npassword = ${value.pypi}\n`,
  '.netrc': `machine api.shop.io login shop password ${value.netrc}\n`,
  'gcp/shop-4711.json': JSON.stringify({ type: 'service_account', private_key: pem('pkcs8') }),
  'src/github.js': `export const api = 'repos';\nexport const header = '${value.github}';\n`,
  'config/production.yml': `mail:\n  host: smtp.shop.io\n  password: ${value.yaml}\n`,
};

const SECRETS = [...Object.values(value), ...linesOf(pem('pkcs1')), ...linesOf(pem('pkcs8'))];
export const TOKEN = value.github;

export const ORDINARY_FILES = {
  '.env.example': 'DATABASE_URL=postgres://user:password@localhost/shop\nSESSION_SECRET=change-me\nAPI_KEY=\n',
  'certs/public.pem': pair.publicKey.export({ type: 'spki', format: 'pem' }).toString(),
  'deploy/id_rsa.pub': `ssh-rsa AAAAB3NzaC1yc2E${random('public', 80)} shop@laptop\n`,
  'web/.npmrc': 'save-exact=true\n//npm.shop.io/:_authToken=${NPM_TOKEN}\n',
  'web/package-lock.json': JSON.stringify({
    packages: { jsonwebtoken: { integrity: `sha512-${random('lock', 80)}==` } },
  }),
  'docker-compose.yml': 'services:\n  db:\n    environment:\n      POSTGRES_PASSWORD: postgres\n',
  '.github/workflows/ci.yml': 'env:\n  GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}\n',
  'src/secrets.js': 'export const token = process.env.TOKEN;\nexport const password = (form) => form.password;\n',
  'README.md': 'Set `API_KEY=sk-your-key-here`, and connect to `postgres://shop:Secret123@db.example.com`.\n',
  'locales/en.json': JSON.stringify({ password: 'Password', token: 'Your token has expired.' }),
};

/** The secrets in a text, in bytes, or anywhere inside a zip of zips. */
export function secretsIn(content: string | Uint8Array): string[] {
  if (typeof content === 'string') return SECRETS.filter((secret) => content.includes(secret));
  const isZip = content[0] === 0x50 && content[1] === 0x4b;
  return isZip ? Object.values(unzipSync(content)).flatMap(secretsIn) : secretsIn(strFromU8(content));
}
