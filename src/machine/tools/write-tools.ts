import { z } from 'zod';
import { asEditable, isBinary } from '../../run/binary.ts';
import { tidyPath } from '../../run/paths.ts';
import { filesSeen } from '../acceptance/blind.ts';
import { applyChanges, type Change } from './apply-changes.ts';
import { placesOf, replaceAt, savedLike } from './line-ends.ts';
import { nearestText, noSuchFile } from './near-miss.ts';
import { defineTool, failed, lineFrom, type Answer, type CallLine } from './tool.ts';
import { whyProtected } from './write-rules.ts';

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
      return {
        path,
        content: imported ? savedLike(asEditable(path, await use.environment.read(imported)), content) : content,
      };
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
      return failed(`REFUSED ${path}: ${refusal ?? noSuchFile(path, filesSeen(use.state, use.role, use.kind))}.`);
    const text = asEditable(path, await use.environment.read(hash));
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
