import { readFileSync } from 'node:fs';
import { z } from 'zod';

const Note = z.strictObject({
  title: z.string().min(1).max(40),
  colour: z.enum(['red', 'green', 'blue']),
  tags: z.string().min(1).max(10).array().max(3).optional(),
  pinned: z.boolean().optional(),
});
const tools = {
  create: Note,
  update: Note.partial().extend({ id: z.int().min(1).max(9999) }),
  search: z.strictObject({
    query: z.string().min(2),
    limit: z.int().min(1).max(50).default(10),
    filter: Note.pick({ colour: true, pinned: true }).partial().optional(),
  }),
};
const tool: z.ZodType = tools[process.argv[3] as keyof typeof tools];

function check(call: unknown): object {
  const { data, error } = tool.safeParse(call);
  if (!error) return { arguments: data };
  const names = error.issues.flatMap((issue) => issue.path[0] ?? (issue as z.core.$ZodIssueUnrecognizedKeys).keys);
  return { faulty: [...new Set(names)].sort() };
}

if (process.argv[2] === 'describe') {
  console.log(JSON.stringify(z.toJSONSchema(tool, { io: 'input' })));
} else {
  const calls = JSON.parse(readFileSync(0, 'utf8')) as unknown[];
  console.log(JSON.stringify(calls.map(check)));
}
