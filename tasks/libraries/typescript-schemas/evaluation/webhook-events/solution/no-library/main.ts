import { readFileSync } from 'node:fs';

type Fields = Record<string, unknown>;

let faults: string[] = [];

function check(path: string, valid: boolean): void {
  if (!valid) faults.push(`event.${path}`);
}

function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function matches(value: unknown, pattern: RegExp): value is string {
  return typeof value === 'string' && pattern.test(value);
}

function isCount(value: unknown, max: number): boolean {
  return typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= max;
}

function isMoment(value: unknown): boolean {
  return matches(value, /^\d{4}-.*Z$/) && new Date(value).toJSON() === value.replace('Z', '.000Z');
}

function money(amount: unknown): string {
  check('amount', isObject(amount));
  if (!isObject(amount)) return '';
  check('amount.cents', isCount(amount.cents, 1_000_000));
  check('amount.currency', matches(amount.currency, /^(EUR|USD)$/));
  return [amount.cents, amount.currency].join(' ');
}

function methodKind(method: unknown): string {
  check('method', isObject(method));
  if (!isObject(method)) return '';
  if (method.kind === 'card') check('method.last4', matches(method.last4, /^\d{4}$/));
  else if (method.kind === 'bank') check('method.country', matches(method.country, /^[A-Z]{2}$/));
  else check('method.kind', false);
  return String(method.kind);
}

function describe(event: Fields): string {
  const { reason = 'other', seats = 1 } = event;
  if (event.type === 'payment') return `paid ${money(event.amount)} by ${methodKind(event.method)}`;
  if (event.type === 'refund') {
    check('reason', matches(reason, /^(duplicate|fraud|other)$/));
    return `refunded ${money(event.amount)} (${String(reason)})`;
  }
  check('email', matches(event.email, /^[^@]+@[^@]+$/));
  check('seats', isCount(seats, 50));
  return `joined ${String(event.email).toLowerCase()} x ${String(seats)}`;
}

function screen(event: unknown): string {
  if (!isObject(event)) return 'rejected event';
  if (!matches(event.type, /^(payment|refund|signup)$/)) return 'rejected event.type';
  faults = [];
  check('id', matches(event.id, /^evt_[a-z0-9]+$/));
  check('at', isMoment(event.at));
  const text = describe(event);
  return faults.length > 0 ? `rejected ${faults.sort().join(' ')}` : `${String(event.id)} ${text}`;
}

for (const item of JSON.parse(readFileSync(0, 'utf8')) as unknown[]) console.log(screen(item));
