export {};

const invalid: string[] = [];

function setting(variable: string, parse: (text: string) => unknown, fallback?: unknown): unknown {
  const text = process.env[variable];
  const value = text === undefined ? fallback : parse(text);
  if (value === undefined) invalid.push(variable);
  return value;
}

function isInteger(value: unknown, min: number, max: number): boolean {
  return typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max;
}

function parseName(text: string): string | undefined {
  const name = text.trim();
  return name.length >= 1 && name.length <= 20 ? name : undefined;
}

function parseSwitch(text: string): boolean | undefined {
  if (/^(true|yes|1)$/i.test(text)) return true;
  return /^(false|no|0)$/i.test(text) ? false : undefined;
}

function isAddress(text: string): boolean {
  return /^\d+(\.\d+){3}$/.test(text) && text.split('.').every((part) => Number(part) <= 255);
}

function parsePeers(text: string): string[] | undefined {
  const peers = text.split(',').map((peer) => peer.trim());
  return peers.length <= 3 && peers.every(isAddress) ? peers : undefined;
}

function parseRetry(text: string): object | undefined {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return undefined;
  const { tries = 3, backoff = 'fixed', ...others } = value as Record<string, unknown>;
  const valid = isInteger(tries, 0, 10) && (backoff === 'fixed' || backoff === 'doubling');
  return valid && Object.keys(others).length === 0 ? { tries, backoff } : undefined;
}

const settings = {
  name: setting('APP_NAME', parseName),
  database: setting('APP_DATABASE', (text) => (/^(postgres|mysql):\/\//.test(text) ? text : undefined)),
  port: setting('APP_PORT', (text) => (isInteger(Number(text), 1, 65535) ? Number(text) : undefined), 3000),
  sample: setting('APP_SAMPLE', (text) => (Number(text) > 0 && Number(text) <= 1 ? Number(text) : undefined), 1),
  debug: setting('APP_DEBUG', parseSwitch, false),
  log: setting('APP_LOG', (text) => (['debug', 'error'].includes(text) ? text : 'info'), 'info'),
  peers: setting('APP_PEERS', parsePeers, []),
  retry: setting('APP_RETRY', parseRetry, parseRetry('{}')),
};
if (invalid.length > 0) {
  console.log(invalid.sort().join('\n'));
  process.exitCode = 1;
} else {
  console.log(JSON.stringify(settings));
}
