/** What differs between kinds of project. The control unit reads it and knows nothing else about them. */
export interface Domain {
  /** The system prompt while planning. */
  planner: string;
  /** The system prompt while carrying out an instruction. */
  builder: string;
  /** What the runtime has and lacks. Both prompts end with it. */
  runtime: string;
  /** The same, for a run that is given its packages and can add none. */
  confined: string;
  /** Matches the paths that the test runner collects. */
  testFile: RegExp;
}
