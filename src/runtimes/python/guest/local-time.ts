// Emscripten's local time is always the browser's. These follow the zone that cpython/time_zones.py has set, if any.
// The zone lies in Python's memory, so nothing of it outlasts a check.
import type { Emscripten } from './emscripten.ts';

interface Period {
  offset: number;
  isSummer: number;
  /** The address of its abbreviation. */
  name: number;
}

const VARIABLE = new TextEncoder().encode('TABWRIGHT_ZONE=');
const DAY = 86_400;
/** After 400 years the calendar repeats, weekdays included. */
const CYCLE = 146_097 * DAY;
/** The places in C's `struct tm` that follow the date and time. */
const [IS_SUMMER, OFFSET] = [8, 9];

/** When its rule begins to repeat, and then four numbers for each period: its start, and what a `Period` has. */
function currentZone({ HEAPU8: bytes, HEAPU32: words, _environ }: Emscripten): Float64Array | null {
  const wordAt = (address: number): number => words[address / 4] ?? 0;
  for (let entry = wordAt(_environ); entry && wordAt(entry); entry += 4) {
    const text = wordAt(entry);
    if (!VARIABLE.every((byte, index) => bytes[text + index] === byte)) continue;
    const value = bytes.subarray(text + VARIABLE.length, bytes.indexOf(0, text));
    const [address, length] = String.fromCharCode(...value)
      .split(' ')
      .map(Number);
    return new Float64Array(bytes.buffer, address, length);
  }
  return null;
}

function periodAt(zone: Float64Array, time: number): Period {
  const repeatsFrom = zone[0] ?? Infinity;
  const folded = time > repeatsFrom ? repeatsFrom + ((time - repeatsFrom) % CYCLE) : time;
  let at = 1;
  while ((zone[at + 4] ?? Infinity) <= folded) at += 4;
  const [offset = 0, isSummer = 0, name = 0] = zone.subarray(at + 1, at + 4);
  return { offset, isSummer, name };
}

/** As in glibc, a time that the clocks skip or repeat is read by the earlier period, unless `isSummer` says which. */
function periodOfClock(zone: Float64Array, clock: number, isSummer: number): Period {
  const around = [periodAt(zone, clock - DAY), periodAt(zone, clock + DAY)] as const;
  const fitting = around.filter(({ offset }) => periodAt(zone, clock - offset).offset === offset);
  const likeliest = fitting[0] ?? around[0];
  if (isSummer < 0) return likeliest;
  const nearby = [1, -1, 2, -2, 3, -3].map((quarters) => periodAt(zone, clock - quarters * 91 * DAY));
  const wanted = Math.sign(isSummer);
  const assumed = { ...likeliest, offset: likeliest.offset + 3600 * (wanted - likeliest.isSummer) };
  return [...fitting, ...around, ...nearby].find((period) => period.isSummer === wanted) ?? assumed;
}

function fieldsOf(time: number, { offset, isSummer }: Period): number[] {
  const date = new Date((time + offset) * 1000);
  const newYear = new Date(date).setUTCMonth(0, 1);
  const clock = [date.getUTCSeconds(), date.getUTCMinutes(), date.getUTCHours()];
  const day = [date.getUTCDate(), date.getUTCMonth(), date.getUTCFullYear() - 1900, date.getUTCDay()];
  return [...clock, ...day, (date.getTime() - newYear) / 1000 / DAY, isSummer, offset];
}

export function followTimeZone(imports: Record<string, unknown>, memory: Emscripten): void {
  const localtime = imports._localtime_js as (time: bigint, tm: number) => void;
  const mktime = imports._mktime_js as (tm: number) => bigint;
  const structAt = (tm: number): Int32Array => new Int32Array(memory.HEAPU8.buffer, tm >>> 0, OFFSET + 1);
  let browsersNames: Uint32Array | undefined;

  /** C takes the abbreviation from `tzname`, once these functions return. */
  function setName(name: number | null): void {
    const { HEAPU32: words, _tzname } = memory;
    if (name !== null) browsersNames ??= words.slice(_tzname / 4, _tzname / 4 + 2);
    if (browsersNames) words.set(name === null ? browsersNames : [name, name], _tzname / 4);
  }

  function fill(zone: Float64Array, time: number, tm: number): void {
    const period = periodAt(zone, time);
    structAt(tm).set(fieldsOf(time, period));
    setName(period.name);
  }

  // Emscripten keeps a function's signature on it.
  imports._localtime_js = Object.assign((time: bigint, tm: number): void => {
    const zone = currentZone(memory);
    if (zone) fill(zone, Number(time), tm);
    else {
      setName(null);
      localtime(time, tm);
    }
  }, localtime);

  imports._mktime_js = Object.assign((tm: number): bigint => {
    const zone = currentZone(memory);
    if (!zone) return mktime(tm);
    const [second = 0, minute = 0, hour = 0, day = 0, month = 0, year = 0] = structAt(tm);
    const clock = new Date(0).setUTCFullYear(year + 1900, month, day) / 1000 + hour * 3600 + minute * 60 + second;
    if (Number.isNaN(clock)) return -1n;
    const time = clock - periodOfClock(zone, clock, structAt(tm)[IS_SUMMER] ?? -1).offset;
    fill(zone, time, tm);
    return BigInt(time);
  }, mktime);
}
