import { format, inspect } from 'node-inspect-extracted';
import { native } from '../natives.ts';

interface Output {
  write(text: string): unknown;
}

function tableOf(data: object, columns?: string[]): string {
  const rows = Object.entries(data) as [string, unknown][];
  const fieldsOf = (row: unknown): object => (typeof row === 'object' && row !== null ? row : { Values: row });
  const names = columns ?? [...new Set(rows.flatMap(([, row]) => Object.keys(fieldsOf(row))))];
  const cell = (row: object, name: string): string =>
    name in row ? inspect(Reflect.get(row, name), { depth: 0, breakLength: Infinity, maxArrayLength: 3 }) : '';
  const head = ['(index)', ...names];
  const body = rows.map(([index, row]) => [index, ...names.map((name) => cell(fieldsOf(row), name))]);
  const widths = head.map((name, at) => body.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), name.length));
  const line = (cells: string[]): string => `│ ${cells.map((text, at) => text.padEnd(widths[at] ?? 0)).join(' │ ')} │`;
  const rule = (left: string, middle: string, right: string): string =>
    left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  return [rule('┌', '┬', '┐'), line(head), rule('├', '┼', '┤'), ...body.map(line), rule('└', '┴', '┘')].join('\n');
}

/** A function, since Node's can be called with or without `new`. Its methods need no `this`. */
export function Console(first: Output | { stdout: Output; stderr?: Output }, second?: Output): object {
  const { stdout, stderr = stdout } = 'write' in first ? { stdout: first, stderr: second } : first;
  const counts = new Map<string, number>();
  const starts = new Map<string, number>();
  let indent = '';
  const printer =
    (output: Output) =>
    (...args: unknown[]): void =>
      void output.write(`${indent}${format(...args).replaceAll('\n', `\n${indent}`)}\n`);
  const [log, error] = [printer(stdout), printer(stderr)];
  const group = (...labels: unknown[]): void => {
    if (labels.length > 0) log(...labels);
    indent += '  ';
  };
  const timeLog = (label = 'default', ...rest: unknown[]): void => {
    const start = starts.get(label);
    if (start !== undefined) log('%s: %sms', label, (native.now() - start).toFixed(3), ...rest);
  };
  return {
    log,
    info: log,
    debug: log,
    error,
    warn: error,
    dir: (value: unknown, options?: object) => log('%s', inspect(value, { customInspect: false, ...options })),
    table: (data: unknown, columns?: string[]) => log(data instanceof Object ? tableOf(data, columns) : data),
    trace: (...args: unknown[]) => error(new Error(format(...args)).stack?.replace(/^Error/, 'Trace')),
    assert(isTrue: unknown, ...args: unknown[]) {
      if (!isTrue) error(args.length > 0 ? `Assertion failed: ${format(...args)}` : 'Assertion failed');
    },
    count: (label = 'default') => log('%s: %d', label, counts.set(label, (counts.get(label) ?? 0) + 1).get(label)),
    countReset: (label = 'default') => void counts.delete(label),
    group,
    groupCollapsed: group,
    groupEnd: () => void (indent = indent.slice(2)),
    time: (label = 'default') => void starts.set(label, native.now()),
    timeLog,
    timeEnd(label = 'default') {
      timeLog(label);
      starts.delete(label);
    },
    // React calls these, which show only in a debugger.
    timeStamp: () => undefined,
    createTask: () => ({ run: (work: () => unknown) => work() }),
    // It clears only a terminal.
    clear: () => undefined,
  };
}
