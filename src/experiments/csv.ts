import Papa from 'papaparse';

/** No cell can be taken for a formula. */
export function toCsv(rows: object[]): string {
  // Without the mark, Excel takes UTF-8 for its local code page.
  return `\uFEFF${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}
