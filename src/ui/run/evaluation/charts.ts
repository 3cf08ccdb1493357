import { dot, line, ruleX, ruleY, text, type Markish, type PlotOptions } from '@observablehq/plot';
import { groupSort } from 'd3-array';
import type { Course } from '../../../experiments/evaluation/course.ts';
import { plotImage } from '../../parts/plot-image.ts';

export const MAX_FILES_CHARTED = 40;
const ROW_HEIGHT = 16;
const MAX_NAME = 24;

export interface Chart {
  title: string;
  legend: [name: string, colour: string][];
  /** Why there is nothing to draw, or null. */
  whyEmpty: string | null;
  options: PlotOptions & { marks: Markish[] };
}

/** The most used ones, in the order of their first use. */
function filesCharted({ accesses }: Course): string[] {
  const busiest = new Set(
    groupSort(
      accesses,
      (own) => -own.length,
      ({ path }) => path,
    ).slice(0, MAX_FILES_CHARTED),
  );
  return [...new Set(accesses.map(({ path }) => path))].filter((path) => busiest.has(path));
}

function filesChart(course: Course): Chart {
  const paths = filesCharted(course);
  const of = (kind: string): Course['accesses'] =>
    course.accesses.filter((each) => each.kind === kind && paths.includes(each.path));
  const at = { x: 'call', y: 'path' };
  const isCut = new Set(course.accesses.map(({ path }) => path)).size > paths.length;
  return {
    title: isCut ? `The ${MAX_FILES_CHARTED} files most read and written` : 'Files read and written',
    legend: [
      ['○ read', 'var(--muted)'],
      ['● written', 'var(--accent)'],
      ['× deleted', 'var(--bad)'],
    ],
    whyEmpty: paths.length === 0 ? 'No file has been read or written yet.' : null,
    options: {
      height: 52 + ROW_HEIGHT * paths.length,
      y: {
        type: 'point',
        label: null,
        domain: paths,
        grid: true,
        tickSize: 0,
        tickFormat: (path: string) => (path.length > MAX_NAME ? `…${path.slice(1 - MAX_NAME)}` : path),
      },
      marks: [
        dot(of('read'), { ...at, r: 3.5, stroke: 'var(--muted)' }),
        dot(of('written'), { ...at, r: 3.5, fill: 'var(--accent)' }),
        dot(of('deleted'), { ...at, r: 3.5, symbol: 'times', stroke: 'var(--bad)' }),
      ],
    },
  };
}

function checksChart({ checks, calls }: Course): Chart {
  const series = [
    ['passed', 'tests passed', 'var(--good)', undefined],
    ['failed', 'tests failed', 'var(--bad)', undefined],
    ['errors', 'lint errors', 'var(--warn)', '4 3'],
  ] as const;
  const held = [...checks, ...checks.slice(-1).map((last) => ({ ...last, call: calls }))];
  return {
    title: 'Tests and errors',
    legend: series.map(([, name, colour, dashes]) => [`${dashes ? '╌' : '─'} ${name}`, colour]),
    whyEmpty: checks.length === 0 ? 'Nothing has been checked in this run.' : null,
    options: {
      height: 170,
      y: {
        label: null,
        grid: true,
        nice: true,
        ticks: 4,
        zero: true,
        tickFormat: (count: number) => (Number.isInteger(count) ? count.toLocaleString('en') : ''),
      },
      marks: series.flatMap(([y, , stroke, strokeDasharray]) => [
        line(held, { x: 'call', y, stroke, strokeDasharray, curve: 'step-after' }),
        dot(checks, { x: 'call', y, fill: stroke, r: 1.5 }),
      ]),
    },
  };
}

function contextChart({ sizes, restarts }: Course, window: number): Chart {
  const at = { x: 'call', y: 'tokens' };
  return {
    title: 'The size of each request, in tokens',
    legend: [
      ['─ a request with its reply', 'var(--accent)'],
      ['┊ restart from a summary', 'var(--warn)'],
    ],
    whyEmpty: sizes.length === 0 ? 'The model has not been called yet.' : null,
    options: {
      height: 170,
      y: { label: null, grid: true, zero: true, ticks: 4, tickFormat: '~s' },
      marks: [
        ruleY([window], { stroke: 'var(--muted)' }),
        text([window], { y: Number, text: () => 'the window', frameAnchor: 'right', dy: -7, fill: 'var(--muted)' }),
        ruleX(
          restarts.map((call) => call - 0.5),
          { stroke: 'var(--warn)', strokeDasharray: '2 3' },
        ),
        line(sizes, { ...at, z: 'context', stroke: 'var(--accent)' }),
        dot(sizes, { ...at, r: 2, fill: 'var(--accent)' }),
      ],
    },
  };
}

export function chartsOf(course: Course, window: number): Chart[] {
  return [filesChart(course), checksChart(course), contextChart(course, window)];
}

/** All three share one axis of model calls, on which a grey line marks each new instruction. */
export function draw({ title, options }: Chart, { calls, instructions }: Course, width: number): Element {
  return plotImage(title, {
    ...options,
    width,
    marginLeft: Math.min(160, width / 3),
    marginTop: 16,
    marginBottom: 34,
    x: {
      label: 'Model calls',
      domain: [0, calls + 1],
      tickFormat: (call: number) => (Number.isInteger(call) ? String(call) : ''),
    },
    marks: [
      ruleX(
        instructions.map((call) => call - 0.5),
        { stroke: 'var(--line-strong)' },
      ),
      ...options.marks,
    ],
  });
}
