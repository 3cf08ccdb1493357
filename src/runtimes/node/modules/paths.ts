// Absolute POSIX paths and their file: URLs.
import { nodeError } from './errors.ts';

export const PROJECT = '/project';
export const PACKAGES = '/packages';
/** Where packages from a registry lie. Node looks there from the project and from the bundled packages alike. */
export const INSTALLED = '/node_modules';

export const isInPackages = (path: string): boolean => [PACKAGES, INSTALLED].some((top) => path.startsWith(`${top}/`));

export function resolvePath(folder: string, path: string): string {
  const parts: string[] = [];
  for (const part of (path.startsWith('/') ? path : `${folder}/${path}`).split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return `/${parts.join('/')}`;
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/')) || '/';
}

/** The folder itself, then each one above it. */
export function ancestorsOf(folder: string): string[] {
  return folder === '/' ? ['/'] : [folder, ...ancestorsOf(folderOf(folder))];
}

export function extensionOf(path: string): string {
  return /(?<=[^/])\.[^./]*$/.exec(path)?.[0] ?? '';
}

export function isTypeScript(path: string): boolean {
  return /\.[cm]?ts$/.test(path);
}

export function urlOf(path: string): string {
  return `file://${encodeURI(path).replace(/[?#]/g, encodeURIComponent)}`;
}

export function pathOf(url: URL): string {
  if (url.host !== '')
    throw nodeError('ERR_INVALID_FILE_URL_HOST', 'File URL host must be "localhost" or empty on linux', TypeError);
  return decodeURIComponent(url.pathname);
}
