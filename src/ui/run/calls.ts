// Reads a call's arguments for display, even while they are half streamed or malformed.
import { parse } from 'partial-json';
import { z } from 'zod';
import type { ToolCall } from '../../run/messages.ts';
import { tidyPath } from '../../run/paths.ts';

const text = z.string().catch('');
const shown = z.object({
  path: text,
  pattern: text,
  paths: z.array(text).catch([]),
  instructions: z.array(text).catch([]),
  files: z.array(z.object({ path: text, content: z.string().optional().catch(undefined) })).catch([]),
});

export function argumentsOf(call: ToolCall): z.infer<typeof shown> {
  try {
    return shown.parse(parse(call.arguments));
  } catch {
    return shown.parse({});
  }
}

/** Path to content so far, the one being written last. A path counts once its content has begun: only then is it whole. */
export function filesBeingWritten(calls: readonly ToolCall[]): Map<string, string> {
  const files = calls.flatMap((call) => (call.name === 'write_files' ? argumentsOf(call).files : []));
  return new Map(
    files.flatMap(({ path, content }) => (content === undefined || !path ? [] : [[tidyPath(path), content]])),
  );
}
