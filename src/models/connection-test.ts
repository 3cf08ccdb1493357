// Two tool turns, because faults in signatures and reasoning show only when a reply is sent back.
import type { Message } from '../run/messages.ts';
import { ModelFault, type FaultKind, type Model, type ModelResponse } from '../run/model.ts';
import { MIN_WINDOW, windowWithin, type ModelChoice } from '../run/settings.ts';
import { describeModel } from './catalogue.ts';
import { connect } from './connect.ts';
import type { Connection } from './http.ts';
import { providerById } from './providers.ts';

/** Below this, the prompts leave too little room to read and write files. */
const USABLE_WINDOW = 8192;
const STALL_SECONDS = 120;
/** More than the two turns take. */
const TURN_TOKENS = 500;
const LOCAL_OUTPUT = 2000;

const TOOL = {
  name: 'report_word',
  description: 'Report a word.',
  parameters: { type: 'object', properties: { word: { type: 'string' } }, required: ['word'] },
};

const MORE_WINDOW = {
  ollama: 'Restart Ollama with OLLAMA_CONTEXT_LENGTH=32768; it drops old messages without a word.',
  'llama.cpp': 'Restart llama-server with -c 32768.',
  'lm-studio': 'Load the model again with a larger context length.',
};

export type TestResult = { ok: true; message: string } | { ok: false; cause: FaultKind; message: string };

async function takeTurn(
  model: Model,
  messages: Message[],
  maxOutput: number,
  signal: AbortSignal,
): Promise<ModelResponse> {
  const system = 'This is a connection test. Answer only by calling the tool.';
  const request = {
    system,
    tools: [TOOL],
    messages,
    mayCall: true,
    temperature: null,
    maxOutput,
    stallSeconds: STALL_SECONDS,
  };
  return model.ask(request, signal, () => undefined);
}

async function exchangeTwice(
  choice: ModelChoice,
  { provider, key, workspace }: Connection,
  signal: AbortSignal,
): Promise<void> {
  // These turns fit any window, which is judged afterwards.
  const model = await connect({ ...choice, window: 0 }, key, workspace);
  // A plan may count the room that is asked for, so it is as much as a build asks for.
  const maxOutput = provider.isLocal ? LOCAL_OUTPUT : choice.window - TURN_TOKENS;
  const messages: Message[] = [{ role: 'user', text: 'Call report_word with the word "first".' }];
  const { reply } = await takeTurn(model, messages, maxOutput, signal);
  if (reply.cutOff || !reply.calls.some((call) => call.name === TOOL.name)) {
    const said = reply.text.trim() ? ` It wrote: “${reply.text.trim().slice(0, 120)}”` : '';
    throw new ModelFault(
      'no-tools',
      `${choice.model} answered without calling the tool.${said} Choose a model that can call tools.`,
    );
  }
  const text = 'Noted. Now call report_word with the word "second".';
  messages.push(
    { role: 'assistant', ...reply },
    ...reply.calls.map(({ id }) => ({ role: 'tool' as const, callId: id, text })),
  );
  await takeTurn(model, messages, maxOutput, signal).catch((fault: unknown) => {
    if (!(fault instanceof ModelFault) || fault.kind !== 'request') throw fault;
    throw new ModelFault('request', `The first turn worked, but not the second. ${fault.message}`);
  });
}

/** Where the account's plan limits a request, the turns are taken within that limit, and it is returned. */
async function exchangeWithinPlan(
  choice: ModelChoice,
  connection: Connection,
  signal: AbortSignal,
): Promise<number | null> {
  try {
    await exchangeTwice(choice, connection, signal);
    return null;
  } catch (fault) {
    if (!(fault instanceof ModelFault) || fault.details.planLimit === undefined) throw fault;
    const { planLimit } = fault.details;
    if (windowWithin(planLimit) < MIN_WINDOW)
      throw new ModelFault(
        'credit',
        `${fault.message} That is too few to build with. Raise the plan there, or choose another model.`,
      );
    // Both turns must fit one minute.
    await exchangeTwice({ ...choice, window: Math.floor(planLimit / 3) }, connection, signal);
    return planLimit;
  }
}

async function windowProblem(choice: ModelChoice, connection: Connection): Promise<string | null> {
  const { provider } = connection;
  // Asked last, since a local server knows its window only once the model is loaded.
  const { window } = await describeModel(connection, choice.model);
  if (window === null) return null;
  const real = `${choice.model} runs with a window of ${window.toLocaleString('en')} tokens`;
  const advice = provider.windowFrom ? MORE_WINDOW[provider.windowFrom] : 'Choose another model.';
  if (window < USABLE_WINDOW) return `${real}, and a build needs ${USABLE_WINDOW.toLocaleString('en')}. ${advice}`;
  return window < choice.window
    ? `${real}, less than the ${choice.window.toLocaleString('en')} set here. Lower the window to match.`
    : null;
}

export async function testConnection(
  choice: ModelChoice,
  key: string,
  signal: AbortSignal,
  workspace = '',
): Promise<TestResult> {
  const connection = { provider: providerById(choice.provider), baseUrl: choice.baseUrl, key, workspace };
  try {
    const planLimit = await exchangeWithinPlan(choice, connection, signal);
    const problem = await windowProblem(choice, connection);
    if (problem) return { ok: false, cause: 'overflow', message: problem };
    const slowly =
      planLimit === null
        ? ''
        : `, but slowly: your plan allows ${planLimit.toLocaleString('en')} tokens a minute, so a build will keep its context below that, and wait between calls`;
    return { ok: true, message: `${choice.model} called a tool and took its result. It is ready to build${slowly}.` };
  } catch (fault) {
    if (!(fault instanceof ModelFault)) throw fault;
    return { ok: false, cause: fault.kind, message: fault.message };
  }
}
