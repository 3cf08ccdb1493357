import { readFileSync } from 'node:fs';
import { z } from 'zod';

function expand(value: unknown): unknown {
  if (typeof value === 'string') return { type: 'text', value };
  return Array.isArray(value) ? { type: 'section', children: value } : value;
}

const Side = z.int().min(1).max(4000);
const Block: z.ZodType = z.lazy(() => z.preprocess(expand, Expanded));
const Expanded = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), value: z.string().min(1), bold: z.boolean().default(false) }),
  z.object({
    type: z.literal('image'),
    src: z.string().endsWith('.png'),
    size: z.tuple([Side, Side]),
    alt: z.string().nullable().default(null),
  }),
  z.object({ type: z.literal('section'), title: z.string().max(20).optional(), children: Block.array().default([]) }),
  z.object({ type: z.literal('tabs'), panes: z.record(z.string(), Block) }),
]);

const { data, error } = Block.safeParse(JSON.parse(readFileSync(0, 'utf8')));
if (error) {
  const paths = error.issues.map(({ path }) => ['page', ...path].join('.').replace(/\.size\..*/, '.size'));
  console.log(JSON.stringify({ invalid: [...new Set(paths)].sort() }));
  process.exitCode = 1;
} else {
  console.log(JSON.stringify(data));
}
