// Tokens whose form gives them away, by secretlint's rules.
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';

/** These obey comments, read the disk, or take a local database's address for a secret. `contents.ts` covers their ground. */
const UNUSED = /-(filter-comments|gcp|basicauth|database-connection-string|privatekey)$/;

let found: string[] = [];

// A rule names its match in the fields of its message. The range that it reports is wrong for some.
const context = {
  createTranslator: () => (_: string, fields: Record<string, unknown>) => fields,
  report({ message }: { message: Record<string, string | undefined> }): void {
    found.push(message.TOKEN ?? message.KEY ?? Object.values(message).join(''));
  },
};

// secretlint's own runner keeps a performance mark for each file and rule for good, so we call the rules ourselves.
const scanners = rules
  .filter(({ meta }) => !UNUSED.test(meta.id))
  .map((rule) => rule.create(context as unknown as SecretLintRuleContext, {}));

export function knownTokensIn(filePath: string, content: string): string[] {
  found = [];
  for (const scanner of scanners) void scanner.file?.({ filePath, content } as SecretLintSourceCode);
  return found;
}
