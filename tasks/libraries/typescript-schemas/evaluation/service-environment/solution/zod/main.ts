import { z } from 'zod';

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

const Retry = z.strictObject({
  tries: z.int().min(0).max(10).default(3),
  backoff: z.enum(['fixed', 'doubling']).default('fixed'),
});
const Peers = z.array(z.string().trim().pipe(z.ipv4())).max(3);
const Settings = z.object({
  name: z.string().trim().min(1).max(20),
  database: z.url({ protocol: /^(postgres|mysql)$/ }),
  port: z.coerce.number().int().min(1).max(65535).default(3000),
  sample: z.coerce.number().positive().max(1).default(1),
  debug: z.stringbool({ truthy: ['true', 'yes', '1'], falsy: ['false', 'no', '0'] }).default(false),
  log: z.enum(['debug', 'info', 'error']).catch('info'),
  peers: z.preprocess((text: string) => text.split(','), Peers).default([]),
  retry: z.preprocess(parseJson, Retry).prefault('{}'),
});

const variable = (key: string): string => `APP_${key.toUpperCase()}`;
const given = Settings.keyof().options.map((key) => [key, process.env[variable(key)]]);
const { data, error } = Settings.safeParse(Object.fromEntries(given));
if (error) {
  console.log(Object.keys(z.flattenError(error).fieldErrors).map(variable).sort().join('\n'));
  process.exitCode = 1;
} else {
  console.log(JSON.stringify(data));
}
