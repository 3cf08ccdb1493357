// The bundler's worker. It reads a project's code, and never runs it.
import { messageOf } from '../../../../util/message-of.ts';
import { serveJobs } from '../../../sandbox/serve-jobs.ts';
import type { TransformInput } from '../jobs.ts';
import { build } from './build.ts';
import { configScript } from './config-script.ts';
import { startEsbuild } from './esbuild.ts';
import { transform } from './transform.ts';

/** A test's process sends each file that it loads. */
function serveTransforms({ port }: { port: MessagePort }): void {
  port.onmessage = async ({ data: { id, input } }: MessageEvent<{ id: number; input: TransformInput }>) => {
    port.postMessage({ id, answer: await transform(input) });
  };
}

export default function start(port: MessagePort): void {
  serveJobs(port, { start: startEsbuild, build, configScript, serveTransforms }, messageOf);
}
