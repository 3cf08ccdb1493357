export function runHref(id: string): string {
  return `#/run/${id}`;
}

export function recordingHref(name: string): string {
  return `#/gallery/${name}`;
}

/** That of a library experiment opens a benchmark too. */
export function experimentHref(id: string, kind: 'libraries' | 'benchmarks' = 'libraries'): string {
  return `#/${kind === 'libraries' ? 'experiment' : 'benchmark'}/${id}`;
}
