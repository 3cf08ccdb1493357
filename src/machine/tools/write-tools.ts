import { z } from 'zod';
import { isBinary } from '../../run/binary.ts';
import { hashOf } from '../../run/contents.ts';
import { tidyPath } from '../../run/paths.ts';
import { checkHeadline } from '../check-text.ts';
import { whyNotCreatable, whyNotWritable, whyProtected } from './write-rules.ts';
import { placesOf, replaceAt, savedLike } from './line-ends.ts';
import { nearestText, noSuchFile } from './near-miss.ts';
import { defineTool, failed, lineFrom, type Answer, type CallLine, type ToolUse } from './tool.ts';

/** Null content deletes the file. */
interface Change {
  path: string;
  content: string | null;
}

/** Makes each change that is allowed, and says what became of all of them. */
async function applyChanges(changes: Change[], verb: string, use: ToolUse): Promise<Answer> {
  const { state, environment } = use;
  const tree = new Map(state.files);
  const contents = new Map<string, string>();
  const accepted = new Set<string>();
  const refusals: string[] = [];

  async function whyRefused({ path, content }: Change): Promise<string | null> {
    const hash = tree.get(path);
    if (hash === undefined && content === null) return noSuchFile(path, tree);
    const reason = whyProtected(use, path) ?? (hash === undefined ? whyNotCreatable(path, tree) : null);
    if (reason !== null || content === null) return reason;
    return whyNotWritable(hash === undefined ? null : (contents.get(hash) ?? (await environment.read(hash))), content);
  }

  for (const change of changes) {
    const [path, content] = [tidyPath(change.path), change.content?.toWellFormed() ?? null];
    const reason = await whyRefused({ path, content });
    if (reason !== null) {
      refusals.push(`REFUSED ${path}: ${reason}.`);
      continue;
    }
    accepted.add(path);
    if (content === null) {
      tree.delete(path);
    } else {
      const hash = hashOf(content);
      tree.set(path, hash);
      contents.set(hash, content);
    }
  }

  const changed = [...accepted].filter((path) => tree.get(path) !== state.files.get(path));
  const same = [...accepted].filter((path) => tree.get(path) === state.files.get(path));
  const lines = [
    ...refusals,
    changed.length > 0 && `${verb} ${changed.join(', ')}.`,
    same.length > 0 && `Already had this content: ${same.join(', ')}.`,
    changed.length === 0 && same.length > 0 && state.checkIsCurrent && state.check && checkHeadline(state.check),
  ];
  const files = changed.map((path) => ({ path, hash: tree.get(path) ?? null }));
  const named = new Set(files.map((file) => file.hash));
  return {
    text: lines.filter(Boolean).join('\n'),
    outcome: refusals.length > 0 ? 'failed' : 'ok',
    effects: files.length > 0 ? [{ type: 'changed', files, by: 'model' }] : [],
    contents: new Map([...contents].filter(([hash]) => named.has(hash))),
  };
}

function describe(_input: unknown, answer: Answer): CallLine {
  const line = lineFrom(answer, answer.outcome === 'ok' ? 'write' : 'alert');
  return { ...line, title: line.title.replace(/^REFUSED/, 'Refused').replace(/\.$/, '') };
}

export const writeFiles = defineTool({
  name: 'write_files',
  description: 'Create or replace whole files.',
  group: 'write',
  schema: z.object({ files: z.array(z.object({ path: z.string(), content: z.string() })).min(1) }),
  async run({ files }, use) {
    const inStyle = async ({ path, content }: (typeof files)[number]): Promise<Change> => {
      const imported = use.state.origin?.files.get(tidyPath(path));
      return { path, content: imported ? savedLike(await use.environment.read(imported), content) : content };
    };
    return applyChanges(await Promise.all(files.map(inStyle)), 'Wrote', use);
  },
  describe,
});

export const deleteFiles = defineTool({
  name: 'delete_files',
  description: 'Delete files.',
  group: 'write',
  schema: z.object({ paths: z.array(z.string()).min(1) }),
  run: ({ paths }, use) =>
    applyChanges(
      paths.map((path) => ({ path, content: null })),
      'Deleted',
      use,
    ),
  describe,
});

export const editFile = defineTool({
  name: 'edit_file',
  description: 'Replace the exact text `old`, which must occur once, with `new`.',
  group: 'write',
  schema: z.object({ path: z.string(), old: z.string().min(1), new: z.string() }),
  async run(edit, use) {
    const path = tidyPath(edit.path);
    const hash = use.state.files.get(path);
    const refusal = whyProtected(use, path);
    if (refusal !== null || hash === undefined)
      return failed(`REFUSED ${path}: ${refusal ?? noSuchFile(path, use.state.files)}.`);
    const text = await use.environment.read(hash);
    if (isBinary(text)) return failed(`REFUSED ${path}: it is not UTF-8 text.`);
    const [place, second] = placesOf(edit.old, text);
    if (!place) return failed(`Nothing changed: \`old\` is not in ${path}. ${nearestText(text, edit.old)}`);
    if (second)
      return failed(`Nothing changed: \`old\` occurs more than once in ${path}. Include more of the lines around it.`);
    const content = replaceAt(text, place, edit.new);
    return applyChanges([{ path, content }], 'Edited', use);
  },
  describe,
});
