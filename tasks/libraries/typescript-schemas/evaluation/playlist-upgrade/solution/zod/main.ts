import { readFileSync } from 'node:fs';
import { z } from 'zod';

const Track = z.object({
  file: z.string().regex(/\.(mp3|ogg)$/),
  seconds: z.int().min(1).max(3600).nullable().default(null),
});
const V3 = z.object({
  version: z.literal(3),
  title: z.string().trim().min(1).max(30),
  tracks: Track.array().refine((tracks) => new Set(tracks.map(({ file }) => file)).size === tracks.length),
  mode: z.enum(['order', 'shuffle', 'repeat']).catch('order'),
  volume: z.number().min(0).max(1).catch(0.5),
});

const Length = z
  .string()
  .regex(/^\d+:[0-5]\d$/)
  .transform((text) => parseInt(text) * 60 + Number(text.slice(-2)));
const OldTrack = z.union([
  z.string().transform((file) => ({ file })),
  z.tuple([z.string(), Length]).transform(([file, seconds]) => ({ file, seconds })),
]);
const V2 = z
  .object({
    version: z.literal(2),
    name: z.string(),
    tracks: OldTrack.array(),
    shuffle: z.boolean().optional(),
    volume: z.int().min(0).max(100).default(50),
  })
  .transform(({ name, tracks, shuffle, volume }): unknown => ({
    version: 3,
    title: name,
    tracks,
    mode: shuffle ? 'shuffle' : 'order',
    volume: volume / 100,
  }))
  .pipe(V3);

const V1 = z
  .object({ version: z.literal(1).optional(), name: z.string().default('Untitled'), files: z.string() })
  .transform(({ name, files }): unknown => ({ version: 2, name, tracks: files.split(';').filter(Boolean) }))
  .pipe(V2);

const Playlists = z.union([V3, V2, V1]).nullable().catch(null).array();
console.log(JSON.stringify(Playlists.parse(JSON.parse(readFileSync(0, 'utf8')))));
