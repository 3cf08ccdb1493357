import { z } from 'zod';
import { asEditable, isBinary } from '../../run/binary.ts';
import { tidyPath } from '../../run/paths.ts';
import type { View } from '../../run/state.ts';
import { filesSeen, isShownWhole, surfaceText } from '../acceptance/blind.ts';
import { CodeReader } from '../code-reader.ts';
import { listFiles } from '../listing.ts';
import { withRoomLeft } from '../room-left.ts';
import { SPEC_PATH, wholeSpec } from '../spec-file.ts';
import { countTokens, takeTokens } from '../tokens.ts';
import { noSuchFile } from './near-miss.ts';
import { defineTool, failed, ok, type ToolUse } from './tool.ts';

/** For a part's heading and the line that says how to read on. */
const PART_ALLOWANCE = 50;

export async function readText(path: string, { state, role, kind, environment }: ToolUse): Promise<string | null> {
  if (path === SPEC_PATH) return role.sees.includes('spec') ? wholeSpec(state) : null;
  const hash = filesSeen(state, role, kind).get(path);
  if (hash === undefined) return null;
  if (role.isBlind && !isShownWhole(state, path))
    return surfaceText(state, path, new CodeReader(environment.syntax, environment.read, kind));
  const stored = asEditable(path, await environment.read(hash));
  return isBinary(stored) ? '(This file is not text.)' : stored;
}

function numbered(content: string): string {
  const lines = content.match(/[^\n]*\n|[^\n]+/g) ?? [];
  return lines.map((line, index) => `${index + 1} ${line}`).join('');
}

interface Part {
  text: string;
  /** False when the room ran out. */
  isWhole: boolean;
  /** The lines shown, unless they are all. A null `to` is the file's end. */
  lines?: { from: number; to: number | null };
}

function showPart(path: string, content: string, from: number, to: number, room: number): Part {
  const lines = content.split(/(?<=\n)/);
  if (content === '') return { text: `==> ${path} is empty`, isWhole: true };
  if (from > Math.min(to, lines.length))
    return { text: `==> ${path} has lines 1-${lines.length}`, isWhole: true, lines: { from: 0, to: 0 } };

  const wanted = lines.slice(from - 1, to).join('');
  const taken = takeTokens(wanted, room - PART_ALLOWANCE);
  if (taken === content) return { text: `==> ${path}\n${content}`, isWhole: true };
  const isWhole = taken === wanted;
  const shown = isWhole ? taken : taken.slice(0, taken.lastIndexOf('\n') + 1) || `${taken} [line cut]\n`;
  const last = from + shown.split(/(?<=\n)/).length - 1;
  const more = isWhole || last === lines.length ? '' : `[Too long to show at once. View from ${last + 1} to read on.]`;
  const isCut = shown.endsWith('[line cut]\n') && !isWhole;
  const seen = { from, to: isCut ? last - 1 : last === lines.length ? null : last };
  return { text: `==> ${path}, lines ${from}-${last} of ${lines.length}\n${shown}${more}`, isWhole, lines: seen };
}

export const viewFiles = defineTool({
  name: 'view_files',
  description: 'Read files, or only their lines `from` to `to`.',
  group: 'read',
  schema: z.object({ paths: z.array(z.string()).min(1), from: z.int().optional(), to: z.int().optional() }),
  async run({ paths: given, from = 1, to = 0 }, use) {
    const paths = [...new Set(given.map(tidyPath))];
    const isNumbered = use.role.numbersLines;
    const parts: string[] = [];
    const [viewed, partly]: [string[], View[]] = [[], []];
    let room = use.room - Math.min(countTokens(paths.join(', ')), use.room / 4);
    for (const [index, path] of paths.entries()) {
      const content = await readText(path, use);
      if (content !== null && use.state.context?.shown.get(path) === (use.state.files.get(path) ?? null)) {
        parts.push(`==> ${path} is shown whole at the start of this conversation, and has not changed.`);
        viewed.push(path);
        continue;
      }
      const part: Part =
        content === null
          ? { text: `==> ${path}: ${noSuchFile(path, filesSeen(use.state, use.role, use.kind))}`, isWhole: true }
          : showPart(path, isNumbered ? numbered(content) : content, Math.max(from, 1), to > 0 ? to : Infinity, room);
      if ((!part.isWhole || room < PART_ALLOWANCE) && index > 0) {
        parts.push(
          `[No room in this answer for: ${paths.slice(index).join(', ')}. Viewing more may fill your context, so ask only for what you need.]`,
        );
        break;
      }
      parts.push(part.text);
      room -= countTokens(part.text);
      if (content !== null) viewed.push(path);
      if (part.lines) partly.push({ path, ...part.lines });
    }
    const text = parts.join('\n');
    if (viewed.length === 0) return failed(text);
    // To have seen its outline is no licence to overwrite a file.
    const whole = viewed.filter((path) => !use.role.isBlind || isShownWhole(use.state, path));
    return { ...ok(withRoomLeft(text, use.state)), viewed: whole, ...(partly.length > 0 && { parts: partly }) };
  },
  describe: ({ paths }, { text }) => ({ icon: 'read', title: `Viewed ${paths.join(', ')}`, detail: text }),
});

export const listFilesTool = defineTool({
  name: 'list_files',
  description: 'List the files, or those in one folder.',
  group: 'read',
  schema: z.object({ path: z.string().optional() }),
  run({ path = '' }, { state, role, kind, room }) {
    const listing = listFiles(filesSeen(state, role, kind), state.locked, folderNamed(path), room);
    return listing ? ok(listing) : failed('There are no files there.');
  },
  describe: ({ path }, { text }) => ({ icon: 'read', title: `Listed ${path || 'the files'}`, detail: text }),
});

export function folderNamed(path: string): string {
  return tidyPath(path).replace(/^\/$/, '');
}
