import type { Commit } from '../../run/events.ts';
import type { ToolCall } from '../../run/messages.ts';
import type { RunState } from '../../run/state.ts';
import type { Environment } from '../environment.ts';
import { specFitsPrompt } from '../spec-file.ts';
import { clip } from '../tokens.ts';
import { answerRoom } from '../window.ts';
import { submitFinding } from './finding-tool.ts';
import { completeInstruction, submitPlan } from './program-tools.ts';
import { listFilesTool, searchFiles, viewFiles } from './read-tools.ts';
import { runFile, runTests } from './run-tools.ts';
import { invalid, type Answer, type Tool, type ToolUse } from './tool.ts';
import { deleteFiles, editFile, writeFiles } from './write-tools.ts';

const READING = [viewFiles, listFilesTool, searchFiles];
const BUILDING = [writeFiles, editFile, deleteFiles, ...READING, runTests, runFile, completeInstruction];

export function toolsOffered(state: RunState): Tool[] {
  const { errand } = state.settings;
  if (state.phase !== 'planning')
    return errand ? [...BUILDING, submitFinding].filter(({ spec }) => errand.tools.includes(spec.name)) : BUILDING;
  const hasAnythingToRead = state.files.size > 0 || !specFitsPrompt(state);
  return hasAnythingToRead ? [submitPlan, ...READING] : [submitPlan];
}

export function needsCheck(call: ToolCall): boolean {
  return BUILDING.some((tool) => tool.spec.name === call.name && tool.needsCheck);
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
