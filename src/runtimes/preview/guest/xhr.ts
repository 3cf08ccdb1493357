// XMLHttpRequest on top of the preview's own fetch.
const EVENTS = ['readystatechange', 'loadstart', 'progress', 'load', 'error', 'abort', 'timeout', 'loadend'];
const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };

export function provideXhr(send: typeof fetch): void {
  class Xhr extends EventTarget {
    readyState = STATES.UNSENT;
    status = 0;
    statusText = '';
    response: unknown = '';
    responseText = '';
    responseType: XMLHttpRequestResponseType = '';
    responseURL = '';
    timeout = 0;
    withCredentials = false;
    readonly upload = new EventTarget();
    #request = { method: 'GET', url: '', headers: new Headers() };
    #headers = new Headers();
    #under: object | null = null;

    constructor() {
      super();
      for (const type of EVENTS) {
        Reflect.set(this, `on${type}`, null);
        this.addEventListener(type, (event) =>
          (Reflect.get(this, `on${type}`) as EventListener | null)?.call(this, event),
        );
      }
    }

    open(method: string, url: string | URL, isAsync = true): void {
      if (!isAsync)
        throw new DOMException('A request that blocks the page is not in this runtime.', 'InvalidAccessError');
      this.#request = { method, url: String(url), headers: new Headers() };
      this.#enter(STATES.OPENED);
    }

    setRequestHeader(name: string, value: string): void {
      this.#request.headers.append(name, value);
    }

    getResponseHeader(name: string): string | null {
      return this.#headers.get(name);
    }

    getAllResponseHeaders(): string {
      return [...this.#headers].map(([name, value]) => `${name}: ${value}\r\n`).join('');
    }

    overrideMimeType(): void {
      // The type that the app gave is kept.
    }

    abort(): void {
      this.#end(this.#under, 'abort');
    }

    send(body: XMLHttpRequestBodyInit | null = null): void {
      const { method, url, headers } = this.#request;
      const under = (this.#under = {});
      this.dispatchEvent(new ProgressEvent('loadstart'));
      if (this.timeout > 0) setTimeout(() => this.#end(under, 'timeout'), this.timeout);
      const receive = async (response: Response): Promise<void> => {
        const blob = await response.blob();
        const [text, bytes] = await Promise.all([blob.text(), blob.arrayBuffer()]);
        if (this.#under !== under) return;
        [this.status, this.statusText, this.responseURL, this.#headers] = [
          response.status,
          response.statusText,
          response.url,
          response.headers,
        ];
        this.#enter(STATES.HEADERS_RECEIVED);
        this.responseText = text;
        this.response = this.#read(text, blob, bytes);
        this.#enter(STATES.LOADING);
        this.#end(under, 'load');
      };
      send(url, { method, headers, body: /^(get|head)$/i.test(method) ? null : body }).then(receive, () =>
        this.#end(under, 'error'),
      );
    }

    #read(text: string, blob: Blob, bytes: ArrayBuffer): unknown {
      if (this.responseType === 'document') return new DOMParser().parseFromString(text, 'text/html');
      if (this.responseType !== 'json')
        return this.responseType === 'blob' ? blob : this.responseType === 'arraybuffer' ? bytes : text;
      try {
        return JSON.parse(text);
      } catch {
        return null;
      }
    }

    #enter(state: number): void {
      this.readyState = state;
      this.dispatchEvent(new Event('readystatechange'));
    }

    #end(under: object | null, type: string): void {
      if (!under || this.#under !== under) return;
      this.#under = null;
      this.#enter(STATES.DONE);
      for (const each of [type, 'loadend']) this.dispatchEvent(new ProgressEvent(each));
    }
  }
  for (const holder of [Xhr, Xhr.prototype]) Object.assign(holder, STATES);
  Object.assign(window, { XMLHttpRequest: Xhr });
}
