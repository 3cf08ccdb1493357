// What a spec says of the kind of project that it asks for, and of what that needs.
import { listed } from '../util/listed.ts';
import { KINDS } from './index.ts';
import type { Kind } from './kind.ts';

/** Enough for any real spec, and quick on each key press. */
const READ_LENGTH = 50_000;
const RULED_OUT = /\b(no|not|without|never|instead of|rather than|avoid)\b[^.;:\n]{0,40}/gi;

const LACKING: [names: RegExp, consequence: string][] = [
  [
    /\b(Postgre(?:s|SQL)|MySQL|MariaDB|MongoDB|Redis|Elasticsearch|Kafka|RabbitMQ|Supabase|Firebase|DynamoDB)\b/gi,
    'No such server runs here, so the model will have to use SQLite or a stand-in.',
  ],
  [
    /\b(Next\.js|Nuxt|Vue(?:\.js)?|Svelte(?:Kit)?|Angular|Astro|React Native|Flutter|Electron)\b/g,
    'Pages are built here with React or plain TypeScript, and no other framework can be checked.',
  ],
  [
    /\b(?:in|using) (Rust|Go(?:lang)?|Java|Kotlin|Swift|Ruby|PHP|C\+\+|C#)(?![\w+#])/g,
    'Only Python, JavaScript and TypeScript run here.',
  ],
  [
    /\b(Tkinter|PyQt\d?|PySide\d?|Pygame|PyTorch|TensorFlow|CUDA|Selenium|Puppeteer|Docker)\b/gi,
    'That cannot run here, so code that needs it will go untested.',
  ],
  [/\b(WebSockets?|Socket\.IO|IndexedDB)\b/gi, 'The preview lacks that, so this part cannot be tried here.'],
];

const UNBUILT: (typeof LACKING)[number] = [
  /\b(React(?! Native| to\b)|Vite)\b/g,
  'Such pages are built and tested only in a project of the kind Web app, whose server is in Node.',
];

const wanted = (spec: string): string => spec.slice(0, READ_LENGTH).replaceAll(RULED_OUT, ' ');

/** A technology that it names counts first. With `byName`, nothing else does. Null if it gives no sign. */
export function kindFromSpec(spec: string, { byName = false } = {}): Kind | null {
  const text = wanted(spec);
  const signs = KINDS.flatMap((kind) => (kind.signsInSpec ?? []).map((sign) => ({ ...sign, kind })));
  const found = signs.filter(({ words, isName }) => (isName || !byName) && words.test(text));
  return (
    found.sort((a, b) => Number(b.isName ?? false) - Number(a.isName ?? false) || b.weight - a.weight)[0]?.kind ?? null
  );
}

/** A sentence or two for each thing that the spec needs and no runtime here has. */
export function lacksFor(spec: string, { toolchain }: Kind): string[] {
  const text = toolchain ? wanted(spec) : '';
  return [...LACKING, ...(toolchain?.buildsSite ? [] : [UNBUILT])].flatMap(([pattern, consequence]) => {
    const names = new Map([...text.matchAll(pattern)].map(([, name = '']) => [name.toLowerCase(), name]));
    return names.size > 0 ? `The spec names ${listed([...names.values()])}. ${consequence}` : [];
  });
}
