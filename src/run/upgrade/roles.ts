// Formats 1 to 3 had an `errand`, `custom` prompts and a strategy's counting where format 4 has roles.
import { BUILDER } from '../settings.ts';
import type { OldSettings } from './shapes.ts';

export function roleOf({ errand }: OldSettings): string {
  if (!errand) return BUILDER;
  if (errand.tools.includes('submit_verdict')) return 'judge';
  if (errand.tools.includes('submit_finding')) return 'auditor';
  if (errand.tools.includes('run_tests')) return 'baseline';
  return errand.prompt.startsWith('You write one realistic programming problem') ? 'drafter' : 'implementer';
}

/** Of the instruction at an index. A follow-up ended the strategy. */
export function roleAt(index: number, settings: OldSettings, usual: string, hasFollowUp: boolean): string {
  const strategy = hasFollowUp || !settings.errand ? '' : settings.strategy;
  if (strategy === 'replanner') return index === 0 ? 'reader' : 'stepper';
  return (strategy === 'self-refine' || strategy === 'reflexion') && index % 2 === 1 ? 'reader' : usual;
}

export function upgradeSettings(stored: OldSettings): object {
  const { domain, reviewPlan, custom, errand, ...rest } = stored;
  const role = roleOf(stored);
  return {
    ...rest,
    kind: domain,
    role,
    needsApproval: reviewPlan,
    ...(custom && {
      overrides: { planner: { prompt: custom.planner }, [BUILDER]: { prompt: custom.builder, tools: custom.tools } },
      program: custom.program,
    }),
    ...(errand && { maxReplies: errand.maxReplies }),
    // Of these prompts, only an implementer's was the user's to write.
    ...(role === 'implementer' && { overrides: { implementer: { prompt: errand?.prompt } } }),
  };
}

/** A judge's or an auditor's answer was JSON in the summary. */
export function upgradeSummary(summary: string, role: string): { summary: string; result?: unknown } {
  if (role !== 'judge' && role !== 'auditor') return { summary };
  try {
    const result = JSON.parse(summary) as { reason?: unknown; change?: unknown };
    const words = result.reason ?? result.change;
    return { summary: typeof words === 'string' ? words : summary, result };
  } catch {
    return { summary };
  }
}
