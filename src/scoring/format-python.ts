import loadRuff, { PositionEncoding, Workspace, type Diagnostic } from '@astral-sh/ruff-wasm-web';

const SETTINGS = {
  'target-version': 'py312',
  'line-length': 80,
  format: { 'line-ending': 'lf' },
  lint: { select: ['I'], isort: { 'force-single-line': true } },
};

/** The fixes of import blocks never overlap. */
function applyFixes(text: string, diagnostics: readonly Diagnostic[]): string {
  const lineStarts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const offsetOf = ({ row, column }: Diagnostic['start_location']): number =>
    (lineStarts[row - 1] ?? text.length) + column - 1;
  const edits = diagnostics.flatMap(({ fix }) => fix?.edits ?? []);
  let [fixed, at] = ['', 0];
  for (const { location, end_location, content } of edits.toSorted(
    (a, b) => offsetOf(a.location) - offsetOf(b.location),
  )) {
    fixed += text.slice(at, offsetOf(location)) + (content ?? '');
    at = offsetOf(end_location);
  }
  return fixed + text.slice(at);
}

/** The formatter takes text with LF line ends, and throws if it does not parse. */
export async function pythonFormatter(wasm: Uint8Array): Promise<(text: string) => string> {
  await loadRuff({ module_or_path: wasm });
  const ruff = new Workspace(SETTINGS, PositionEncoding.Utf16);
  return (text) => {
    const diagnostics = ruff.check(text) as Diagnostic[];
    try {
      return ruff.format(applyFixes(text, diagnostics));
    } catch (error) {
      // The formatter's own error gives a range of bytes, and no line.
      const first = diagnostics.find(({ code }) => code === 'invalid-syntax');
      throw first ? new SyntaxError(`${first.message} (line ${first.start_location.row})`) : error;
    }
  };
}
