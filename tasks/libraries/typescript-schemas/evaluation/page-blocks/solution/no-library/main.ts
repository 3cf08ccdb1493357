import { readFileSync } from 'node:fs';

type Fields = Record<string, unknown>;

const invalid: string[] = [];

function check(path: string, valid: boolean): void {
  if (!valid) invalid.push(path);
}

function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isSide(value: unknown): boolean {
  return typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= 4000;
}

function text({ value, bold = false }: Fields, path: string): Fields {
  check(`${path}.value`, typeof value === 'string' && value !== '');
  check(`${path}.bold`, typeof bold === 'boolean');
  return { type: 'text', value, bold };
}

function image({ src, size, alt = null }: Fields, path: string): Fields {
  check(`${path}.src`, typeof src === 'string' && src.endsWith('.png'));
  check(`${path}.size`, Array.isArray(size) && size.length === 2 && size.every(isSide));
  check(`${path}.alt`, alt === null || typeof alt === 'string');
  return { type: 'image', src, size, alt };
}

function section({ title, children = [] }: Fields, path: string): Fields | null {
  check(`${path}.title`, title === undefined || (typeof title === 'string' && title.length <= 20));
  check(`${path}.children`, Array.isArray(children));
  if (!Array.isArray(children)) return null;
  const blocks = children.map((child, index) => block(child, `${path}.children.${index}`));
  return { type: 'section', title, children: blocks };
}

function tabs({ panes }: Fields, path: string): Fields | null {
  check(`${path}.panes`, isObject(panes));
  if (!isObject(panes)) return null;
  const entries = Object.entries(panes).map(([name, pane]) => [name, block(pane, `${path}.panes.${name}`)] as const);
  return { type: 'tabs', panes: Object.fromEntries(entries) };
}

function block(value: unknown, path: string): Fields | null {
  if (typeof value === 'string') return text({ value }, path);
  if (Array.isArray(value)) return section({ children: value }, path);
  check(path, isObject(value));
  if (!isObject(value)) return null;
  switch (value.type) {
    case 'text':
      return text(value, path);
    case 'image':
      return image(value, path);
    case 'section':
      return section(value, path);
    case 'tabs':
      return tabs(value, path);
    default:
      invalid.push(`${path}.type`);
      return null;
  }
}

const page = block(JSON.parse(readFileSync(0, 'utf8')), 'page');
if (invalid.length > 0) {
  console.log(JSON.stringify({ invalid: invalid.sort() }));
  process.exitCode = 1;
} else {
  console.log(JSON.stringify(page));
}
