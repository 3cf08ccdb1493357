import { call, instructionOf, type ModelScript } from './script.ts';

/** Gives each requirement its verdict in turn: the place that implements it, `missing`, or `unreadable`. */
export function withJudge(builder: ModelScript, ...verdicts: string[]): ModelScript {
  return (asked) => {
    if (!asked.tools.includes('submit_verdict')) return builder(asked);
    const [path, line] = verdicts[(instructionOf(asked) - 1) % verdicts.length].split(':');
    if (path === 'unreadable') return { text: 'Hard to say.' };
    const evidence = line ? [{ path, line: Number(line) }] : [];
    return call('submit_verdict', {
      reason: line ? 'It is <b>there</b>.' : 'No code does this.',
      implemented: Boolean(line),
      evidence,
    });
  };
}
