/** Drops the stack frames of this runtime, which say nothing about the project. */
export function withoutOwnFrames(text: string): string {
  return text.replaceAll(/^ +at .*(?:\bblob:|<anonymous>\)).*?( \{)?$\n?/gm, (_, brace?: string) =>
    brace ? '{\n' : '',
  );
}
