/** What one packaging file declares. Each entry is a line as a requirements file would have it. */
export interface Manifest {
  /** The project's own. */
  name?: string;
  /** What the project itself needs. */
  main: string[];
  extras: Record<string, string[]>;
  /** Lists for its developers, by name. Those of tox have the name `tox`. */
  groups: Record<string, string[]>;
  /** pytest's settings, as text. */
  pytest?: string;
}

export function canonicalName(name: string): string {
  return name.toLowerCase().replaceAll(/[-_.]+/g, '-');
}

export function linesIn(text = ''): string[] {
  return text
    .replaceAll(/\\\r?\n/g, ' ')
    .split(/[\r\n]/)
    .flatMap((line) => line.replace(/(^|\s)(#|--hash).*/, '').trim() || []);
}

/** The project itself with some of its extras, as pip is told it. */
export const withExtras = (extras: readonly string[]): string[] => (extras.length > 0 ? [`.[${extras.join()}]`] : []);
