import type { Component } from 'svelte';

type LoadScreen = () => Promise<{ default: Component<{ argument: string }> | Component<Record<string, never>> }>;

/** Hash routes work under any sub-path of any static host. */
const SCREENS: {
  screen: 'run' | 'shared' | 'runs' | 'lab' | 'settings';
  pattern: RegExp;
  load: LoadScreen;
}[] = [
  { screen: 'run', pattern: /^#\/run\/(.+)$/, load: () => import('../run/RunScreen.svelte') },
  { screen: 'shared', pattern: /^#((?:run|url|gist)=.*)$/, load: () => import('../shared/SharedScreen.svelte') },
  { screen: 'shared', pattern: /^#\/gallery\/(.+)$/, load: () => import('../gallery/RecordingScreen.svelte') },
  { screen: 'runs', pattern: /^#\/runs$/, load: () => import('../runs/Runs.svelte') },
  { screen: 'lab', pattern: /^#\/libraries$/, load: () => import('../libraries/Experiments.svelte') },
  { screen: 'lab', pattern: /^#\/libraries\/new$/, load: () => import('../libraries/new/NewExperiment.svelte') },
  { screen: 'lab', pattern: /^#\/libraries\/mine$/, load: () => import('../libraries/mine/MyLibraries.svelte') },
  {
    screen: 'lab',
    pattern: /^#\/libraries\/mine\/(.+)$/,
    load: () => import('../libraries/mine/LibraryScreen.svelte'),
  },
  {
    screen: 'lab',
    pattern: /^#\/libraries\/result$/,
    load: () => import('../libraries/results/BareResultScreen.svelte'),
  },
  {
    screen: 'lab',
    pattern: /^#\/experiment\/(.+)$/,
    load: () => import('../experiments/ExperimentScreen.svelte'),
  },
  { screen: 'lab', pattern: /^#\/benchmarks$/, load: () => import('../benchmarks/Benchmarks.svelte') },
  { screen: 'lab', pattern: /^#\/benchmarks\/new$/, load: () => import('../benchmarks/NewBenchmark.svelte') },
  {
    screen: 'lab',
    pattern: /^#\/benchmark\/(.+)$/,
    load: () => import('../experiments/ExperimentScreen.svelte'),
  },
  { screen: 'lab', pattern: /^#\/measure$/, load: () => import('../measure/Measure.svelte') },
  { screen: 'settings', pattern: /^#\/settings$/, load: () => import('../settings/Settings.svelte') },
];

type Route =
  | { screen: 'start' }
  | {
      screen: (typeof SCREENS)[number]['screen'];
      argument: string;
      load: () => Promise<{ default: Component<{ argument: string }> }>;
    };

function routeFor(hash: string): Route {
  for (const { screen, pattern, load } of SCREENS) {
    const match = pattern.exec(hash);
    if (match) return { screen, argument: match[1] ?? '', load: load as never };
  }
  return { screen: 'start' };
}

class Router {
  route = $state.raw(routeFor(location.hash));

  constructor() {
    addEventListener('hashchange', () => (this.route = routeFor(location.hash)));
  }
}

export const router = new Router();
