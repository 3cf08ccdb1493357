import { freeName } from '../free-name.ts';
import { HUMANEVAL } from './grid.ts';

const stemOf = (file: string): string => file.replace(/^.*[\\/]/, '').replace(/\.\w+$/, '');

/** A spec's file name, without the number that orders it. */
export const taskNameOf = (file: string): string => stemOf(file).replace(/^\d+-/, '');

/** A name of its own for each file. The number stays where it is what tells two apart. */
export function taskNamesOf(files: readonly string[], taken: readonly string[]): string[] {
  const used = [HUMANEVAL, ...taken];
  return files.map((file) => {
    const short = taskNameOf(file);
    const isShared = used.includes(short) || files.filter((other) => taskNameOf(other) === short).length > 1;
    const name = freeName(isShared ? stemOf(file) : short, used);
    used.push(name);
    return name;
  });
}
