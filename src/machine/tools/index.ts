import type { ToolGroup } from '../access.ts';
import { useApp } from './app-tool.ts';
import { askUser } from './ask-tool.ts';
import { disputeTest } from './dispute-tool.ts';
import { listFilesTool, viewFiles } from './read-tools.ts';
import { runFile, runTests } from './run-tools.ts';
import { searchFiles } from './search-tool.ts';
import type { Tool } from './tool.ts';
import { deleteFiles, editFile, writeFiles } from './write-tools.ts';

/** In the order in which they are offered. The tool that ends an instruction is its role's. */
export const TOOLS: Tool[] = [
  writeFiles,
  editFile,
  deleteFiles,
  viewFiles,
  listFilesTool,
  searchFiles,
  runTests,
  runFile,
  useApp,
  disputeTest,
  askUser,
];

export const toolsIn = (groups: readonly ToolGroup[]): Tool[] =>
  TOOLS.filter(({ group }) => group !== null && groups.includes(group));
