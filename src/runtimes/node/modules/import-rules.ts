// What `import` demands of a file's extension and of its own attributes.
import { nodeError } from './errors.ts';
import { extensionOf } from './paths.ts';
import type { Resolution } from './resolver.ts';

const IMPORTABLE = ['', '.js', '.mjs', '.cjs', '.ts', '.mts', '.cts', '.json'];

export function checkImportable(found: Resolution, attributes: Record<string, string>): void {
  if (found.kind === 'unavailable') return;
  const extension = found.kind === 'file' ? extensionOf(found.path) : '';
  const url = found.kind === 'file' ? found.url : `node:${found.name}`;
  if (found.kind === 'file' && !IMPORTABLE.includes(extension))
    throw nodeError('ERR_UNKNOWN_FILE_EXTENSION', `Unknown file extension "${extension}" for ${found.path}`, TypeError);
  for (const [key, value] of Object.entries(attributes)) {
    if (key === 'type' && value === 'json') continue;
    const message = `Import attribute "${key}" with value "${value}" is not supported`;
    throw nodeError('ERR_IMPORT_ATTRIBUTE_UNSUPPORTED', message, TypeError);
  }
  if (extension === '.json' && !attributes.type) {
    const message = `Module "${url}" needs an import attribute of "type: json"`;
    throw nodeError('ERR_IMPORT_ATTRIBUTE_MISSING', message, TypeError);
  }
  if (extension !== '.json' && attributes.type)
    throw nodeError('ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE', `Module "${url}" is not of type "json"`, TypeError);
}

/** Reads the second argument of `import()`. */
export function attributesIn(options: unknown = {}): Record<string, string> {
  if (Object(options) !== options) throw new TypeError('The second argument of import() must be an object');
  const { with: attributes = {} } = options as { with?: unknown };
  if (Object(attributes) !== attributes) throw new TypeError("The 'options.with' must be an object");
  if (Object.values(attributes as object).some((value) => typeof value !== 'string'))
    throw new TypeError('Import attribute value must be a string');
  return attributes as Record<string, string>;
}
