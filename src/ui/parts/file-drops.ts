import type { Attachment } from 'svelte/attachments';

/** Lets files be dropped on an element, which has the class `drop-target` while they are over it. */
export function fileDrops(ondrop: (event: DragEvent) => unknown): Attachment<HTMLElement> {
  return (element) => {
    const listening = new AbortController();
    const ondrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      element.classList.toggle('drop-target', event.type === 'dragover');
      if (event.type === 'drop') ondrop(event);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      element.addEventListener(type, ondrag, { capture: true, signal: listening.signal });
    return () => listening.abort();
  };
}

export interface Chosen {
  files: File[];
  entries: FileSystemEntry[];
}

/** What a drop or a file input holds. A browser empties a drop as soon as its handler returns, so call this at once. */
export function chosenIn(event: Event): Chosen {
  if (!(event instanceof DragEvent))
    return { files: [...((event.target as HTMLInputElement).files ?? [])], entries: [] };
  const { files = [], items = [] } = event.dataTransfer ?? {};
  return { files: [...files], entries: [...items].flatMap((item) => item.webkitGetAsEntry() ?? []) };
}
