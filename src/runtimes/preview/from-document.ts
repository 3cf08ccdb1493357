// Reads what a previewed document sends, all of which is untrusted.
import { z } from 'zod';
import type { Acted, FromDocument, Looked } from './messages.ts';

const pairs = z.array(z.tuple([z.string(), z.string()]));
const path = z.string().startsWith('/');
const text = z.string().max(10_000);
// The port belongs to the host frame, so its arrays are not instances of this window's class.
const bytes = z.custom<Uint8Array>((value) => ArrayBuffer.isView(value)).transform((value) => new Uint8Array(value));
const request = z.object({ method: z.string(), url: path, port: z.int().optional(), headers: pairs, body: bytes });
const frame = z.object({
  url: text,
  line: z.int().positive(),
  column: z.int().nonnegative().catch(0),
  lines: z.array(text).max(3),
});

export const fromDocument: z.ZodType<FromDocument> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('fetch'), request, isAsset: z.boolean().optional() }),
  z.object({
    type: z.literal('navigate'),
    request,
    hash: z
      .string()
      .regex(/^(#|$)/)
      .optional(),
    replaces: z.boolean().optional(),
    saveAs: z.string().optional(),
  }),
  z.object({ type: z.literal('save'), name: z.string(), body: bytes }),
  z.object({ type: z.literal('address'), url: path, depth: z.int() }),
  z.object({ type: z.enum(['back', 'loaded']) }),
  z.object({ type: z.enum(['cookie', 'log', 'event']), text }),
  z.object({ type: z.literal('storage'), storage: z.object({ localStorage: pairs, sessionStorage: pairs }) }),
  z.object({
    type: z.literal('problem'),
    kind: z.enum(['error', 'console', 'asset', 'blocked']),
    text,
    frames: z.array(frame).max(20).optional().catch([]),
    isCode: z.boolean().optional(),
  }),
  z.object({ type: z.literal('obeyed'), id: z.int(), answer: z.unknown().optional() }),
]);

export const acted: z.ZodType<Acted> = z
  .object({ why: z.string().transform((why) => why.slice(0, 1000)), mayPass: z.boolean() })
  .nullable();

export const looked: z.ZodType<Looked> = z.object({
  outline: z.string().max(50_000),
  overflow: z.array(text).max(10),
  links: z.array(path).max(1000),
  isEmpty: z.boolean(),
});
