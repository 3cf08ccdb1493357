export interface DownloadProgress {
  loaded: number;
  total: number;
}

/** Fetches gzipped assets once each, and reports on all that are under way as one. */
export class Downloads {
  readonly #blobs = new Map<string, Promise<Blob>>();
  #progress: DownloadProgress = { loaded: 0, total: 0 };
  #active = 0;

  /** `onProgress` gets null when nothing is left to fetch. */
  constructor(private readonly onProgress: (progress: DownloadProgress | null) => void) {}

  /** A blob, because it reaches a worker without being copied on the page's thread. */
  get(url: string, bytes: number): Promise<Blob> {
    return this.#once(url, bytes, () => new DecompressionStream('gzip'));
  }

  /** For what is so large that its worker had better unpack it. */
  getGzipped(url: string, bytes: number): Promise<Blob> {
    return this.#once(url, bytes, () => new TransformStream());
  }

  #once(url: string, bytes: number, reader: () => GenericTransformStream): Promise<Blob> {
    const blob = this.#blobs.get(url) ?? this.#fetch(url, bytes, reader());
    this.#blobs.set(url, blob);
    return blob;
  }

  async #fetch(url: string, bytes: number, reader: GenericTransformStream): Promise<Blob> {
    this.#active++;
    this.#report(0, bytes);
    try {
      const response = await fetch(url);
      if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
      const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
        transform: (chunk, controller) => {
          this.#report(chunk.length, 0);
          controller.enqueue(chunk);
        },
      });
      return await new Response(response.body.pipeThrough(counter).pipeThrough(reader)).blob();
    } catch (error) {
      this.#blobs.delete(url);
      throw new Error(
        `A part of the runtime is not saved in this browser and could not be downloaded (${url}). Check your connection, then resume. If that fails, reload first: a new version may have replaced it.`,
        {
          cause: error,
        },
      );
    } finally {
      if (--this.#active === 0) {
        this.#progress = { loaded: 0, total: 0 };
        this.onProgress(null);
      }
    }
  }

  #report(loaded: number, total: number): void {
    this.#progress = { loaded: this.#progress.loaded + loaded, total: this.#progress.total + total };
    this.onProgress(this.#progress);
  }
}
