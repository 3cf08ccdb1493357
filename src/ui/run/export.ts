import { bookAsMarkdown, isPartOfBook, readBook, type Book } from '../../run/book.ts';
import { readFiles, readProject, type ReadContent } from '../../run/contents.ts';
import type { RunState } from '../../run/state.ts';
import { writePatch } from '../../sharing/patch.ts';
import { fileNameFor, zipProject } from '../../sharing/project-zip.ts';
import { download } from '../parts/download.ts';
import type { RunView } from './run-view.svelte.ts';

export async function bookOf({ files }: Pick<RunState, 'files'>, read: ReadContent): Promise<Book> {
  return readBook(await readFiles(new Map([...files].filter(([path]) => isPartOfBook(path))), read));
}

export async function epubOf(state: RunState, read: ReadContent): Promise<Uint8Array<ArrayBuffer>> {
  return (await import('../../sharing/epub.ts')).writeEpub(await bookOf(state, read));
}

export function patchOf({ origin, files }: RunState, read: ReadContent): Promise<string> {
  return writePatch(origin?.files ?? new Map(), files, read);
}

/** By the file's extension. */
const WRITERS = {
  zip: async (state, read, name) => zipProject(name, await readProject(state.files, read)),
  epub: epubOf,
  md: async (state, read) => bookAsMarkdown(await bookOf(state, read)),
  async patch(state, read) {
    const patch = await patchOf(state, read);
    if (patch === '') throw new Error('Nothing has changed yet, so there is no patch.');
    return patch;
  },
} satisfies Record<string, (state: RunState, read: ReadContent, name: string) => Promise<BlobPart>>;

export async function exportProject(run: RunView, form: keyof typeof WRITERS = 'zip'): Promise<void> {
  await run.session.settled();
  const name = fileNameFor(run.title);
  download(`${name}.${form}`, await WRITERS[form](run.state, run.session.journal.read, name));
}
