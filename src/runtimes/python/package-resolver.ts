// The page's end of resolve.py, which works in a sandbox of its own. Packages enter the other sandboxes as bytes.
import { z } from 'zod';
import type { Downloads } from '../downloads.ts';
import { answerFetches } from '../sandbox/fetch-bridge.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { ResolveInput } from './guest/jobs/resolve.ts';
import { mirrorBeside } from './index-url.ts';
import { Interpreter } from './interpreter.ts';
import { fetchPackage } from './package-fetch.ts';

const JOB_SECONDS = 300;

const problem = z.object({
  line: z.string(),
  /** `partial` lacks only something that an extra or the platform asks for. */
  kind: z.enum(['unavailable', 'substituted', 'conflicting', 'partial']),
  reason: z.string(),
  /** The name and version that stand in. */
  used: z.string().optional(),
  /** It comes only of a server that did not answer as it should. */
  mayRecover: z.boolean().optional(),
  isInOneFile: z.boolean().optional(),
});
export type Problem = z.infer<typeof problem>;

/** `line` is a requirement that brings it. */
const release = z.object({
  name: z.string(),
  version: z.string(),
  form: z.string(),
  url: z.string(),
  line: z.string(),
});
export type Release = z.infer<typeof release>;

export const resolution = z.object({
  bundled: z.array(z.string()),
  fetched: z.array(release),
  problems: z.array(problem),
  notes: z.array(z.string()),
});
export type Resolution = z.infer<typeof resolution>;

export const contents = z.object({ modules: z.array(z.string()), usesZones: z.boolean() });
export type Packed = z.infer<typeof contents> & { archive: Blob };

const packResult = z.union([
  z.object({ reason: z.string(), mayRecover: z.boolean() }),
  contents.extend({ archive: z.instanceof(Uint8Array).transform((bytes) => new Blob([bytes])) }),
]);

export class PackageResolver {
  readonly #network = new MessageChannel();

  private constructor(
    private readonly sandbox: Sandbox,
    private readonly index: string,
  ) {}

  static async start(downloads: Downloads, index: string): Promise<PackageResolver> {
    return new PackageResolver((await Interpreter.start(downloads, 'bare', ['resolver'])).sandbox, index);
  }

  /** Each line comes with the file that declares it. */
  async resolve(lines: [string, string][], fixed: string[]): Promise<Resolution> {
    const mirror = mirrorBeside(this.index);
    const bases = this.index ? [`${this.index}/`, ...(mirror ? [mirror] : [])] : [];
    const { port1, port2 } = this.#network;
    answerFetches(port1, (request) => fetchPackage(bases, request));
    const input: ResolveInput = { lines, index: this.index, mirror, fixed, network: port2 };
    return resolution.parse(await this.sandbox.run('resolve', input, { seconds: JOB_SECONDS, transfer: [port2] }));
  }

  /** For a release that `resolve` chose. */
  async pack({ name, version, form, url }: Release): Promise<z.infer<typeof packResult>> {
    return packResult.parse(await this.sandbox.run('pack', { name, version, form, url }, { seconds: JOB_SECONDS }));
  }

  end(): void {
    this.#network.port1.close();
    this.sandbox.end();
  }
}
