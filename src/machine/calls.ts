// Which tools the model has, and how its calls are carried out and described.
import type { Commit } from '../run/events.ts';
import type { ToolCall } from '../run/messages.ts';
import { BUILDER, REPAIRER } from '../run/settings.ts';
import type { RunState } from '../run/state.ts';
import type { Environment } from './environment.ts';
import type { KindRules } from './kind.ts';
import { roleOf, ROLES } from './roles/index.ts';
import { specFitsPrompt } from './spec-file.ts';
import { clip } from './tokens.ts';
import { askUser } from './tools/ask-tool.ts';
import { TOOLS, toolsIn } from './tools/index.ts';
import { invalid, lineFrom, type Answer, type CallLine, type Tool, type ToolUse } from './tools/tool.ts';
import { answerRoom } from './window.ts';

export function toolsOffered(state: RunState, kind: KindRules): Tool[] {
  const role = roleOf(state);
  const { name, may } = role;
  const finish = role.finishFor?.(state) ?? role.finish;
  const chosen = state.settings.overrides?.[name === REPAIRER ? BUILDER : name]?.tools;
  const tools = toolsIn(may.filter((group) => kind.tools.includes(group))).filter(
    (tool) => (chosen?.includes(tool.spec.name) ?? true) && tool.isOffered(state, kind, role),
  );
  if (state.phase !== 'planning') return [...tools, finish];
  const hasAnythingToRead = state.files.size > 0 || !specFitsPrompt(state);
  return [finish, ...tools.filter((tool) => hasAnythingToRead || tool === askUser)];
}

export function needsCheck(call: ToolCall, state: RunState, kind: KindRules): boolean {
  const tool = toolsOffered(state, kind).find(({ spec }) => spec.name === call.name);
  return tool?.needsCheck({ state, kind, role: roleOf(state) }) ?? false;
}

function inputOf(call: ToolCall): { input: unknown } | { error: string } {
  try {
    return { input: JSON.parse(call.arguments.trim() || '{}') };
  } catch (error) {
    return { error: (error as SyntaxError).message };
  }
}

async function useTool(call: ToolCall, use: ToolUse): Promise<Answer> {
  const offered = toolsOffered(use.state, use.kind);
  const tool = offered.find(({ spec }) => spec.name === call.name);
  if (!tool)
    return invalid(`There is no tool "${call.name}" here. Use: ${offered.map(({ spec }) => spec.name).join(', ')}.`);
  const read = inputOf(call);
  if ('error' in read) return invalid(`The arguments are not valid JSON, so nothing was done: ${read.error}`);
  return tool.use(read.input, use);
}

/** Runs the next unanswered call. A bad call is an answer for the model to read, never an exception. */
export async function answerCall(state: RunState, kind: KindRules, environment: Environment): Promise<Commit> {
  const call = state.context?.pending[0];
  if (!call) return { events: [] };
  const room = answerRoom(state);
  const use = { state, kind, role: roleOf(state), environment, room };
  const { effects = [], contents, text, ...answer } = await useTool(call, use);
  return { events: [{ type: 'answered', text: clip(text, room).toWellFormed(), ...answer }, ...effects], contents };
}

/** A call's line in the activity, as its tool words it. */
export function describeCall(call: ToolCall, answer: Answer): CallLine | null {
  if (answer.outcome === 'invalid')
    return { icon: 'alert', title: `Malformed call to ${call.name}`, detail: answer.text };
  const tool = [...TOOLS, ...ROLES.map(({ finish }) => finish)].find(({ spec }) => spec.name === call.name);
  const read = inputOf(call);
  return tool && 'input' in read ? tool.describe(read.input, answer) : lineFrom(answer, 'alert');
}
