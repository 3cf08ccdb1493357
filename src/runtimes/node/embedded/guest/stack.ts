const OWN_FRAME = /^ +at .*(?:\bblob:|<anonymous>\)).*?( \{)?$\n?/gm;
/** Project files are evaluated, so that is what V8 calls their unnamed functions. */
const UNNAMED_FRAME = /^( +at (?:async )?)(?:\w+\.)?eval \((.*)\)/gm;

/** Drops the stack frames of this runtime, which say nothing about the project. */
export function withoutOwnFrames(text: string): string {
  return text.replaceAll(OWN_FRAME, (_, brace?: string) => (brace ? '{\n' : '')).replaceAll(UNNAMED_FRAME, '$1$2');
}
