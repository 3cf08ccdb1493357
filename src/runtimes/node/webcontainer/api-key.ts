const MODEL_KEY = /^(sk-|gsk_|AIza)/;

/** It goes to StackBlitz in a URL, so a model's key that is pasted by mistake must not pass. */
export function cleanContainersKey(typed: string, modelKeys: readonly string[]): string {
  const key = typed.trim();
  if (MODEL_KEY.test(key) || modelKeys.includes(key))
    throw new Error('That is a model’s key, which must not go to StackBlitz. Copy theirs from their API console.');
  if (/[^\x21-\x7e]/.test(key)) throw new Error('The key holds a space or an unusual character. Copy it again.');
  return key;
}
