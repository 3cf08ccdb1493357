import * as babel from 'prettier/plugins/babel';
import * as estree from 'prettier/plugins/estree';
import * as typescript from 'prettier/plugins/typescript';
import { format } from 'prettier/standalone';

/** Formats JavaScript or TypeScript, as the path says, and rejects if it does not parse. */
export async function formatScript(text: string, path: string): Promise<string> {
  try {
    return await format(text, {
      filepath: path.toLowerCase(),
      parser: /\.tsx?$/i.test(path) ? 'typescript' : 'babel',
      plugins: [babel, estree, typescript],
      singleAttributePerLine: true,
      embeddedLanguageFormatting: 'off',
    });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // What follows the first line is a picture of the code.
    throw new SyntaxError(error.message.replace(/ \((\d+):\d+\)[^]*/, ' (line $1)'), { cause: error });
  }
}
