export const FILE_TOOLS = ['write_files', 'edit_file', 'delete_files', 'view_files', 'list_files', 'search_files'];
export const ALL_TOOLS = [...FILE_TOOLS, 'run_tests', 'run_file'];

/** What differs between kinds of project, beside the checker. The control unit knows nothing else about them. */
export interface Domain {
  /** The system prompt while planning. */
  planner: string;
  /** What the plan of a new project must also provide. */
  scaffold: string;
  /** The system prompt while carrying out an instruction. */
  builder: string;
  /** What the runtime has and lacks. Both prompts include it. */
  runtime: string;
  /** The same, for a run that is given its packages and can add none. */
  confined?: string;
  /** Beside `complete_instruction`. */
  tools: string[];
  /** Matches the paths that are linted, and counted as its lines. */
  source: RegExp;
  /** Matches the paths that the test runner collects, if it has one. */
  testFile: RegExp | null;
}
