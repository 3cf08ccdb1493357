import type { Commit } from '../../run/events.ts';
import type { ToolCall } from '../../run/messages.ts';
import type { RunState } from '../../run/state.ts';
import { DOMAINS } from '../domains/index.ts';
import type { Environment } from '../environment.ts';
import { specFitsPrompt } from '../spec-file.ts';
import { strategyOf } from '../strategies/index.ts';
import { clip } from '../tokens.ts';
import { answerRoom } from '../window.ts';
import { submitFinding } from './finding-tool.ts';
import { completeInstruction, submitPlan } from './program-tools.ts';
import { listFilesTool, viewFiles } from './read-tools.ts';
import { runFile, runTests } from './run-tools.ts';
import { searchFiles } from './search-tool.ts';
import { invalid, type Answer, type Tool, type ToolUse } from './tool.ts';
import { submitVerdict } from './verdict-tool.ts';
import { deleteFiles, editFile, writeFiles } from './write-tools.ts';

const READING = [viewFiles, listFilesTool, searchFiles];
const BUILDING = [writeFiles, editFile, deleteFiles, ...READING, runTests, runFile, completeInstruction];
const NAMED = [...BUILDING, submitFinding, submitVerdict];

export function toolsOffered(state: RunState): Tool[] {
  const { errand, custom, domain } = state.settings;
  if (state.phase === 'planning') {
    const hasAnythingToRead = state.files.size > 0 || !specFitsPrompt(state);
    return hasAnythingToRead ? [submitPlan, ...READING] : [submitPlan];
  }
  if (strategyOf(state).onlyReads?.(state)) return [...READING, completeInstruction];
  const possible = DOMAINS[domain].tools;
  const chosen = possible.filter((name) => custom?.tools.includes(name) ?? true);
  const names = errand?.tools ?? [...chosen, completeInstruction.spec.name];
  return NAMED.filter(({ spec }) => names.includes(spec.name));
}

export function needsCheck(state: RunState, call: ToolCall): boolean {
  return toolsOffered(state).some((tool) => tool.spec.name === call.name && tool.needsCheck(state));
}

async function useTool(call: ToolCall, use: ToolUse): Promise<Answer> {
  const offered = toolsOffered(use.state);
  const tool = offered.find(({ spec }) => spec.name === call.name);
  if (!tool)
    return invalid(`There is no tool "${call.name}" here. Use: ${offered.map(({ spec }) => spec.name).join(', ')}.`);
  let input: unknown;
  try {
    input = JSON.parse(call.arguments.trim() || '{}');
  } catch (error) {
    return invalid(`The arguments are not valid JSON, so nothing was done: ${(error as SyntaxError).message}`);
  }
  return tool.use(input, use);
}

/** Runs the next unanswered call. A bad call is an answer for the model to read, never an exception. */
export async function answerCall(state: RunState, environment: Environment): Promise<Commit> {
  const call = state.context?.pending[0];
  if (!call) return { events: [] };
  const room = answerRoom(state);
  const { effects = [], contents, text, ...answer } = await useTool(call, { state, environment, room });
  return { events: [{ type: 'answered', text: clip(text, room).toWellFormed(), ...answer }, ...effects], contents };
}
