// Standard input, which a program reads either as a stream or as file 0.
import { Buffer } from 'node:buffer';
import { loop } from '../event-loop.ts';
import { refuse } from '../missing.ts';
import { process } from './process-object.ts';

let isComplete = false;

/** Null ends the input. */
export function feedStdin(chunk: Uint8Array | null): void {
  isComplete ||= chunk === null;
  loop.release(process.stdin);
  process.stdin.push(chunk && Buffer.from(chunk));
}

/** For a child, whose parent may write more: the process waits for as long as something reads. */
export function awaitStdin(): void {
  const { stdin } = process;
  const hold = (): void => {
    if (!isComplete && (stdin.readableFlowing || stdin.listenerCount('readable') > 0))
      loop.hold(stdin, 'standard input');
    else loop.release(stdin);
  };
  stdin._read = hold;
  stdin.on('resume', hold).on('pause', hold);
  stdin.on('close', () => loop.release(stdin));
}

export function readStdin(length?: number): Buffer {
  if (!isComplete) refuse('Reading standard input synchronously before the parent has ended it');
  const available = Math.min(length ?? Infinity, process.stdin.readableLength);
  return available > 0 ? Buffer.from(process.stdin.read(available) as Buffer) : Buffer.alloc(0);
}
