/** JSON Lines that end with a line end. A last line that its writer did not finish is dropped. */
export function wholeLinesOf(text: string): string {
  const end = text.lastIndexOf('\n') + 1;
  try {
    JSON.parse(text.slice(end));
    return `${text}\n`;
  } catch {
    return text.slice(0, end);
  }
}
