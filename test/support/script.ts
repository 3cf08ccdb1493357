// A scripted model. It answers from the request alone, so a retry, a restart or a resume gets the same answer.

export interface Call {
  tool: string;
  /** A string is sent as it is, valid JSON or not. */
  arguments: unknown;
}

export interface Answer {
  text?: string;
  calls?: Call[];
  cutOff?: boolean;
}

/** A request, whatever wire format it came in. */
export interface Asked {
  system: string;
  /** Empty when the model may not call any. */
  tools: string[];
  turns: { role: string; text: string }[];
}

export type ModelScript = (asked: Asked) => Answer;

export const call = (tool: string, given: unknown): Answer => ({ calls: [{ tool, arguments: given }] });
export const write = (files: Record<string, string>) =>
  call('write_files', { files: Object.entries(files).map(([path, content]) => ({ path, content })) });
export const edit = (path: string, old: string, replacement: string) =>
  call('edit_file', { path, old, new: replacement });
export const view = (...paths: string[]) => call('view_files', { paths });
export const complete = (summary = 'Done.') => call('complete_instruction', { summary });
export const together = (...answers: Answer[]): Answer => ({ calls: answers.flatMap((answer) => answer.calls ?? []) });

export function instructionOf({ turns }: Asked): number {
  return Number(/^Instruction (\d+) of/m.exec(turns[0]?.text ?? '')?.[1]);
}

/** Plans one instruction for each list, takes its steps in order, and then asks to complete for as long as it must. */
export function program(...instructions: Answer[][]): ModelScript {
  return (asked) => {
    if (asked.tools.includes('report_word')) return call('report_word', { word: 'first' });
    if (asked.tools.includes('submit_plan'))
      return call('submit_plan', { instructions: instructions.map((_, index) => `Build part ${index + 1}.`) });
    if (asked.tools.length === 0) return { text: 'So far, so good.' };
    const step = asked.turns.filter(({ role }) => role === 'assistant').length;
    return instructions[instructionOf(asked) - 1]?.[step] ?? complete(`Part ${instructionOf(asked)} is built.`);
  };
}

/** One instruction whose steps are each taken once, through restarts and cut-off replies alike. */
export function inOrder(...steps: Answer[]): ModelScript {
  const otherwise = program([]);
  return (asked) => (asked.tools.includes('complete_instruction') ? steps.shift() : undefined) ?? otherwise(asked);
}

/** Most scripted models are no examiners, so a build has one only if it `examines`. */
export const forScripts = (args: string[], examines = false) =>
  args[0] === 'build' && !examines ? [...args, '--no-acceptance'] : args;
