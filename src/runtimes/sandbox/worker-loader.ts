const LOADER = `onmessage = async ({ data: source, ports: [port] }) => {
  const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  try { (await import(url)).default(port); } catch (error) { port.postMessage({ type: 'crashed', message: String(error) }); }
};`;

/**
 * Only a `data:` URL can start a module worker in an opaque origin. This one is posted the real code, with a port,
 * and imports it from a blob.
 */
export const WORKER_LOADER_URL = `data:text/javascript,${encodeURIComponent(LOADER).replaceAll("'", '%27')}`;
