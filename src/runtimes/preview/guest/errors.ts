// Tells the page what goes wrong in a document, and what it prints.
import type { Bridge } from './bridge.ts';
import type { Scripts } from './scripts.ts';

/** It shows the error in place of the app, so nothing else has handled it. */
const SHOWN_BY_ROUTER =
  /^(React Router caught the following error during render|Error handled by React Router default ErrorBoundary)/;
const NEEDS_AN_ORIGIN =
  /Indexed Database API is denied|access to the Indexed|lacks the 'allow-same-origin'|Service worker is disabled/i;

function textOf(value: unknown): string {
  try {
    return typeof value === 'object' && value !== null && !(value instanceof Error)
      ? JSON.stringify(value)
      : String(value);
  } catch {
    return '[an object]';
  }
}

function format([first, ...rest]: unknown[]): string {
  const head = textOf(first).replaceAll(/%[sdifoOc]/g, (mark) =>
    rest.length === 0 ? mark : mark === '%c' ? (rest.shift(), '') : textOf(rest.shift()),
  );
  return [head, ...rest.map(textOf)].join(' ');
}

export function reportErrors(bridge: Bridge, scripts: Scripts): void {
  function report(kind: 'error' | 'console', text: string, error: unknown, place = ''): void {
    const frames = scripts.framesIn(`${(error instanceof Error && error.stack) || ''}\n${place}`);
    bridge.problem(NEEDS_AN_ORIGIN.test(text) ? 'blocked' : kind, text, { frames, isCode: NEEDS_AN_ORIGIN.test(text) });
  }
  // React's and the router's frames come before the project's.
  Error.stackTraceLimit = 30;
  addEventListener('error', ({ message, error, filename, lineno, colno }) => {
    // Browsers report this of sound pages.
    if (!message.startsWith('ResizeObserver loop'))
      report('error', error ? `Uncaught ${textOf(error)}` : message, error, `${filename}:${lineno}:${colno}`);
  });
  addEventListener('unhandledrejection', ({ reason }) =>
    report('error', `Uncaught (in promise) ${textOf(reason)}`, reason),
  );
  addEventListener('securitypolicyviolation', ({ blockedURI, effectiveDirective }) => {
    const isCode = /^(script|connect|worker)/.test(effectiveDirective);
    if (/^wss?:/.test(blockedURI) || (effectiveDirective === 'connect-src' && bridge.pathOf(blockedURI) !== null))
      bridge.problem('blocked', `Blocked ${blockedURI}: in the preview, only fetch and XMLHttpRequest reach the app.`, {
        isCode,
      });
    else if (bridge.pathOf(blockedURI) === null) bridge.blocked(blockedURI, isCode);
  });
  for (const level of ['log', 'info', 'warn', 'error'] as const)
    console[level] = (...values: unknown[]): void => {
      const [text, error] = [format(values), values.find((value) => value instanceof Error)];
      if (level !== 'error' && !text.includes('React DevTools')) bridge.log(text);
      if (level !== 'error') return;
      const isShown = SHOWN_BY_ROUTER.test(text) && error !== undefined;
      report(isShown ? 'error' : 'console', isShown ? `Uncaught ${String(error)}` : text, error ?? new Error());
    };
}
