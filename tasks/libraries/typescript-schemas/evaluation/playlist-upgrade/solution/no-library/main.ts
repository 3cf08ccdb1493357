import assert from 'node:assert';
import { readFileSync } from 'node:fs';

type Fields = Record<string, unknown>;

function fields(value: unknown): Fields {
  assert(typeof value === 'object' && value !== null && !Array.isArray(value));
  return value as Fields;
}

function inRange(value: unknown, min: number, max: number): value is number {
  return typeof value === 'number' && value >= min && value <= max;
}

function track(value: unknown): Fields {
  const { file, seconds = null } = fields(value);
  assert(typeof file === 'string' && /\.(mp3|ogg)$/.test(file));
  assert(seconds === null || (Number.isInteger(seconds) && inRange(seconds, 1, 3600)));
  return { file, seconds };
}

function fromVersion3({ title, tracks, mode, volume }: Fields): Fields {
  assert(typeof title === 'string' && inRange(title.trim().length, 1, 30));
  assert(Array.isArray(tracks));
  const checked = tracks.map(track);
  assert(new Set(checked.map(({ file }) => file)).size === checked.length);
  return {
    version: 3,
    title: title.trim(),
    tracks: checked,
    mode: mode === 'shuffle' || mode === 'repeat' ? mode : 'order',
    volume: inRange(volume, 0, 1) ? volume : 0.5,
  };
}

function oldTrack(value: unknown): Fields {
  if (typeof value === 'string') return { file: value };
  assert(Array.isArray(value) && value.length === 2);
  const [file, length] = value as unknown[];
  assert(typeof length === 'string' && /^\d+:[0-5]\d$/.test(length));
  return { file, seconds: parseInt(length) * 60 + Number(length.slice(-2)) };
}

function fromVersion2({ name, tracks, shuffle = false, volume = 50 }: Fields): Fields {
  assert(Array.isArray(tracks));
  assert(typeof shuffle === 'boolean');
  assert(Number.isInteger(volume) && inRange(volume, 0, 100));
  return fromVersion3({
    title: name,
    tracks: tracks.map(oldTrack),
    mode: shuffle ? 'shuffle' : 'order',
    volume: volume / 100,
  });
}

function fromVersion1({ version = 1, name = 'Untitled', files }: Fields): Fields {
  assert(version === 1 && typeof files === 'string');
  return fromVersion2({ name, tracks: files.split(';').filter(Boolean) });
}

function upgrade(item: unknown): Fields | null {
  try {
    const playlist = fields(item);
    if (playlist.version === 3) return fromVersion3(playlist);
    if (playlist.version === 2) return fromVersion2(playlist);
    return fromVersion1(playlist);
  } catch {
    return null;
  }
}

const items = JSON.parse(readFileSync(0, 'utf8')) as unknown[];
console.log(JSON.stringify(items.map(upgrade)));
