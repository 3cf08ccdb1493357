// What the worker does for Python. It is asked through a device, since a call to JavaScript would taint the interpreter.
import type { FileSystem } from './emscripten.ts';

export type HostFunctions = Record<string, (...args: never[]) => unknown>;

const DEVICE = { path: '/dev/tabwright', major: 200 };

/** Python writes a call as JSON, and reads the answer. */
export function addHostDevice(FS: FileSystem, offered: HostFunctions): void {
  const functions = new Map(Object.entries(offered));
  // Threads may ask at the same time.
  const unread = new WeakMap<object, Uint8Array>();
  const device = FS.makedev(DEVICE.major, 0);
  FS.registerDevice(device, {
    write(stream, buffer, offset, length) {
      const text = new TextDecoder().decode(buffer.subarray(offset, offset + length));
      const [name, ...args] = JSON.parse(text) as [string, ...never[]];
      unread.set(stream, new TextEncoder().encode(JSON.stringify(functions.get(name)?.(...args) ?? null)));
      return length;
    },
    read(stream, buffer, offset, length) {
      const answer = unread.get(stream) ?? new Uint8Array();
      const chunk = answer.subarray(0, length);
      buffer.set(chunk, offset);
      unread.set(stream, answer.subarray(chunk.length));
      return chunk.length;
    },
  });
  FS.mkdev(DEVICE.path, device);
}
