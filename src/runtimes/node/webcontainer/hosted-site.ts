// A project's server, Vite, or both, running in a WebContainer.
import type { WebContainerProcess } from '@webcontainer/api';
import type { ProjectFiles } from '../../../run/runtime.ts';
import type { HostedSite } from '../../../run/site.ts';
import { isSame, type Container, type Job } from './container.ts';
import { installationFiles } from './installation.ts';
import { kill, orKill, plainText, readOutput } from './process.ts';

const LISTEN_SECONDS = 30;
/** A job's folder lies beside what was installed for it. */
export const installed = (path: string): string => `../../node_modules/${path}`;
/** Vite follows changes to these by itself. */
const OF_THE_PAGES = /^(src|public)\/|^index\.html$/;

export interface Served {
  /** The script that starts the project's own server, if it has one. */
  entry: string | null;
  withVite: boolean;
}

interface Listening {
  process: WebContainerProcess;
  url: string;
}

/** The address goes into a frame that keeps its origin, so it must never be the page's own. */
function previewAddress(url: string): string {
  const address = URL.parse(url);
  if (!address || !/^https?:$/.test(address.protocol) || address.origin === location.origin)
    throw new Error('WebContainers gave an address for the preview that cannot be used.');
  return address.href;
}

/** Null if the script ends without listening. The site removes the job when it is closed. */
export async function openHostedSite(
  container: Container,
  job: Job,
  first: ProjectFiles,
  { entry, withVite, port }: Served & { port: number },
  log: (text: string) => void,
): Promise<HostedSite | null> {
  const ended = Promise.withResolvers<unknown>();
  const running = new Set<WebContainerProcess>();
  async function stop(process: WebContainerProcess): Promise<void> {
    if (running.delete(process)) await kill(process).catch(() => undefined);
  }
  async function close(): Promise<void> {
    await Promise.all([...running].map(stop));
    ended.resolve(null);
  }
  void ended.promise.then(close).then(() => job.remove());

  async function listen(name: string, args: string[], env: Record<string, number> = {}): Promise<Listening | null> {
    const ready = Promise.withResolvers<string>();
    const stopListening = container.onServerReady(ready.resolve);
    const process = await job.spawn('node', args, { env });
    running.add(process);
    let output = '';
    readOutput(process, (text) => {
      output = (output + plainText(text)).slice(-2000);
      log(plainText(text));
    });
    void process.exit.then((code) => running.delete(process) && ended.resolve(code));
    const answer = Promise.race([ready.promise.then(previewAddress), process.exit]);
    const url = await orKill(process, answer, { seconds: LISTEN_SECONDS }).finally(stopListening);
    if (typeof url === 'string') return { process, url };
    if (url === 0) return null;
    throw new Error(`${name} ended before it listened.\n${output.trim()}`);
  }

  // Behind Vite, a server has to choose the port that the proxy names.
  const startServer = async (): Promise<Listening | null> =>
    entry === null ? null : listen(entry, [`./${entry}`], withVite ? {} : { PORT: port });
  const startAll = async (): Promise<(Listening | null)[]> => [
    await startServer(),
    withVite ? await listen('Vite', [installed('vite/bin/vite.js'), '--port', String(port)]) : null,
  ];
  const [own = null, vite = null] = await startAll().catch((error: unknown) =>
    close().then(() => Promise.reject(error as Error)),
  );
  let [files, server] = [first, own];
  const { url } = vite ?? own ?? {};
  if (url === undefined) return close().then(() => null);
  return {
    name: withVite ? 'Vite' : (entry ?? ''),
    url,
    exited: ended.promise,
    close: () => void close(),
    async update(now) {
      if (JSON.stringify(installationFiles(now)) !== JSON.stringify(installationFiles(files))) return 'stale';
      const changed = [...new Set([...files.keys(), ...now.keys()])].filter(
        (path) => !isSame(files.get(path), now.get(path)),
      );
      files = now;
      for (const path of changed) await job.change(path, now.get(path));
      const isOnlyPages =
        withVite && !OF_THE_PAGES.test(entry ?? '') && changed.every((path) => OF_THE_PAGES.test(path));
      if (!server || isOnlyPages || changed.length === 0) return 'followed';
      await stop(server.process);
      server = await startServer();
      return 'restarted';
    },
  };
}
