/** Matches the stretches of Markdown in which a mark is no mark: fenced code, inline code, escapes and addresses. */
export const VERBATIM = [
  String.raw`^[ \t>]*(?<fence>\x60{3,}|~{3,})[^\x60\n]*\n[^]*?(?:^[ \t>]*\k<fence>|(?![^]))`,
  String.raw`(?<!\x60)(?<ticks>\x60+)(?!\x60)(?:.|\n(?!\n))*?(?<!\x60)\k<ticks>(?!\x60)`,
  String.raw`\\.`,
  String.raw`https?://[^\s[]+`,
].join('|');
