import { lexer, type MarkedToken } from 'marked';
import { TOO_DEEP } from '../../util/markdown-depth.ts';

const MAX_README = 50_000;
const MAX_LENGTH = 4000;
const NOT_A_PROGRAM = /^(sh|bash|shell|console|text|txt|json|toml|ya?ml)\b/i;

/** The first program in a README, from its quick-start or usage section if it has one. */
export function quickStartIn(readme: string): string | null {
  const start = readme.slice(0, MAX_README);
  if (TOO_DEEP.test(start)) return null;
  const tokens = lexer(start) as MarkedToken[];
  const section = tokens.findIndex(
    (token) => token.type === 'heading' && /quick|usage|getting started/i.test(token.text),
  );
  const programs = [...tokens.slice(Math.max(section, 0)), ...tokens].flatMap((token) =>
    token.type === 'code' && !NOT_A_PROGRAM.test(token.lang ?? '') ? token.text : [],
  );
  return programs[0]?.slice(0, MAX_LENGTH).toWellFormed() ?? null;
}
