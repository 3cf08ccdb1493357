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
