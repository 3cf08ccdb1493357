import { readFileSync } from 'node:fs';
import { z } from 'zod';

const Base = z.object({ id: z.string().regex(/^evt_[a-z0-9]+$/), at: z.iso.datetime() });
const amount = z.object({ cents: z.int().min(1).max(1_000_000), currency: z.enum(['EUR', 'USD']) });
const method = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('card'), last4: z.string().regex(/^\d{4}$/) }),
  z.object({ kind: z.literal('bank'), country: z.string().regex(/^[A-Z]{2}$/) }),
]);
const Event = z.discriminatedUnion('type', [
  Base.extend({ type: z.literal('payment'), amount, method }),
  Base.extend({ type: z.literal('refund'), amount, reason: z.enum(['duplicate', 'fraud', 'other']).default('other') }),
  Base.extend({ type: z.literal('signup'), email: z.email().toLowerCase(), seats: z.int().min(1).max(50).default(1) }),
]);

function describe(event: z.infer<typeof Event>): string {
  if (event.type === 'signup') return `joined ${event.email} x ${event.seats}`;
  const money = `${event.amount.cents} ${event.amount.currency}`;
  return event.type === 'payment' ? `paid ${money} by ${event.method.kind}` : `refunded ${money} (${event.reason})`;
}

for (const item of JSON.parse(readFileSync(0, 'utf8')) as unknown[]) {
  const { data, error } = Event.safeParse(item);
  if (error) {
    const paths = error.issues.map((issue) => ['event', ...issue.path].join('.'));
    console.log('rejected', ...new Set(paths.sort()));
  } else {
    console.log(data.id, describe(data));
  }
}
