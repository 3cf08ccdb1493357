import type { z } from 'zod';
import type { Folder } from '../tree.ts';
import { readSettings, readText } from './settings-files.ts';

/** A folder in which the layout's names are found in any letter case. */
export class Place {
  constructor(
    readonly files: Folder,
    readonly path: string,
  ) {}

  find(wanted: string): string | undefined {
    return this.files.get(wanted) ?? [...this.files].find(([path]) => path.toLowerCase() === wanted.toLowerCase())?.[1];
  }

  text(wanted: string): string {
    const text = readText(this.find(wanted) ?? '', `${this.path}/${wanted}`).trim();
    if (!text) throw new Error(`${this.path}/${wanted} is missing or empty.`);
    return text;
  }

  settings<Schema extends z.ZodType>(schema: Schema, wanted: string): z.output<Schema> {
    const stored = this.find(wanted) ?? this.find(wanted.replace(/yaml$/, 'yml'));
    if (stored === undefined) throw new Error(`${this.path}/${wanted} is missing.`);
    return readSettings(schema, stored, `${this.path}/${wanted}`);
  }

  below(folder: string): Place {
    const prefix = `${folder.toLowerCase()}/`;
    const inside = [...this.files].filter(([path]) => path.slice(0, prefix.length).toLowerCase() === prefix);
    return new Place(
      new Map(inside.map(([path, text]) => [path.slice(prefix.length), text])),
      `${this.path}/${folder}`,
    );
  }
}
