// The methods that the L2MAC paper compares, as settings of our one control unit.
import { baseline } from '../../machine/roles/baselines.ts';
import { STATE_GOALS } from '../../machine/strategies/replanner.ts';
import { BUILD_IT_ALL } from '../../machine/strategies/strategy.ts';
import type { InstructionDraft } from '../../run/program.ts';
import { DEFAULT_ACCEPTANCE, type RunSettings, type StrategyName } from '../../run/settings.ts';

export const METHOD_NAMES = [
  'l2mac',
  'l2mac-examined',
  'l2mac-no-summaries',
  'l2mac-unlimited',
  'agent',
  'one-shot',
  'codet',
  'self-refine',
  'reflexion',
  'autogpt',
] as const;
export type MethodName = (typeof METHOD_NAMES)[number];

interface Method {
  title: string;
  description: string;
  settings: Partial<RunSettings>;
  /** Without one, the model plans. */
  program?: InstructionDraft[];
  /** Independent runs, of which one is chosen. */
  samples: number;
  /** A guess at its tokens, beside L2MAC's. */
  weight: number;
}

const MAX_REPLIES = 300;

const unguided = (
  strategy: StrategyName,
  first: InstructionDraft = BUILD_IT_ALL,
): Pick<Method, 'settings' | 'program'> => ({
  settings: { role: baseline.name, maxReplies: MAX_REPLIES, strategy },
  program: [first],
});

export const METHODS: Record<MethodName, Method> = {
  l2mac: {
    title: 'L2MAC',
    description: 'Up to 10 instructions, each in a fresh context and held to the checks.',
    settings: {},
    samples: 1,
    weight: 1,
  },
  'l2mac-examined': {
    title: 'L2MAC, examined',
    description: 'An examiner then tests each requirement, and what fails is repaired.',
    settings: { acceptance: DEFAULT_ACCEPTANCE },
    samples: 1,
    weight: 1.4,
  },
  'l2mac-no-summaries': {
    title: 'L2MAC without summaries',
    description: 'An instruction is not told what the one before did.',
    settings: { strategy: 'no-summaries' },
    samples: 1,
    weight: 1,
  },
  'l2mac-unlimited': {
    title: 'L2MAC, no limit',
    description: 'The plan may have any number of instructions.',
    settings: { maxInstructions: null },
    samples: 1,
    weight: 2,
  },
  agent: {
    title: 'Agent',
    description: 'One long context with the same checks, summarised when full.',
    settings: { strategy: 'agent', maxReplies: MAX_REPLIES },
    program: [BUILD_IT_ALL],
    samples: 1,
    weight: 1,
  },
  'one-shot': {
    title: 'One-shot',
    description: 'One context, with no plan and no automatic check.',
    ...unguided('one-shot'),
    samples: 1,
    weight: 0.1,
  },
  codet: {
    title: 'CodeT',
    description: 'Three one-shot samples. All their tests choose one.',
    ...unguided('one-shot'),
    samples: 3,
    weight: 0.3,
  },
  'self-refine': {
    title: 'Self-Refine',
    description: 'One-shot, then up to three rounds of its own criticism.',
    ...unguided('self-refine'),
    samples: 1,
    weight: 0.5,
  },
  reflexion: {
    title: 'Reflexion',
    description: 'Up to three retries, with lessons drawn from failing tests.',
    ...unguided('reflexion'),
    samples: 1,
    weight: 0.5,
  },
  autogpt: {
    title: 'AutoGPT-style',
    description: 'Six sentences of goals, then up to 25 steps, each planned anew.',
    ...unguided('replanner', STATE_GOALS),
    samples: 1,
    weight: 0.7,
  },
};
