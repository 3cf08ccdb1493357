import { extractText, getDocumentProxy } from 'unpdf';
import { messageOf } from '../util/message-of.ts';

async function pagesOf(bytes: Uint8Array): Promise<string[]> {
  // PDF.js takes over the buffer that it is given, and would warn on the console of fonts that it does not need here.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  return (await extractText(pdf).finally(() => pdf.loadingTask.destroy())).text;
}

export async function textOfPdf(bytes: Uint8Array): Promise<string> {
  const pages = await pagesOf(bytes).catch((cause: unknown) => {
    const isLocked = cause instanceof Error && cause.name === 'PasswordException';
    const problem = isLocked ? 'has a password' : `could not be read (${messageOf(cause).replace(/\.$/, '')})`;
    throw new Error(`The PDF ${problem}. Open it, and paste its text.`, { cause });
  });
  // A letter that its font gives no meaning comes out as a null.
  const text = pages.join('\n\n').replaceAll('\0', '\uFFFD');
  if (!/[\p{L}\p{N}]/u.test(text))
    throw new Error('The PDF holds no text that can be read, as with a scan. Type or paste the spec.');
  return text;
}
