// A library that someone brings: a project's folder, the package itself, or an unpacked wheel.
import { z } from 'zod';
import { LIBRARY_FOLDER } from '../../run/confinement.ts';
import { movedInto } from '../../run/paths.ts';
import { asEditable } from '../../run/binary.ts';
import { secretIn } from '../../secrets/index.ts';
import { plainTextOf } from '../../util/text-of.ts';
import type { Language } from '../../scoring/metrics.ts';
import { whyNotStorable, type Folder } from '../tree.ts';
import { readSettings, readText } from './settings-files.ts';

const MAX_LIBRARY_FILES = 5000;
const MADE_BY_TOOLS = /(^|\/)(\.[^/]+|__pycache__|node_modules|venv|[^/]*\.egg-info)(\/|$)|\.pyc$|-lock\.json$|\.lock$/;
const TOP_LEVEL = /^(?:src\/)?([A-Za-z_]\w*)(\/__init__)?\.py$/;
const NOT_THE_LIBRARY = /^(tests?|test_\w*|conftest|setup|noxfile|docs?|examples?|scripts|benchmarks?|__main__)$/;

/** Hidden files are left out too: `.env` is among them. */
export const isPartOfLibrary = (path: string): boolean => !MADE_BY_TOOLS.test(path);

export interface BroughtLibrary {
  name: string;
  language: Language;
  files: Folder;
  requirements: string[];
}

const texts = z.array(z.string()).default([]);
const pyproject = z.object({ project: z.object({ name: z.string().optional(), dependencies: texts }).optional() });
const packageJson = z.object({ name: z.string().min(1), dependencies: z.record(z.string(), z.string()).default({}) });

function declaredForPython(files: Folder): { name?: string; dependencies: string[] } {
  const metadata = [...files].find(([path]) => /^[^/]+\.dist-info\/METADATA$/.test(path))?.[1];
  if (metadata !== undefined) {
    const [head = ''] = plainTextOf(metadata).split('\n\n', 1);
    const required = [...head.matchAll(/^Requires-Dist: *(.+)/gim)].map(([, line = '']) => line);
    return { name: /^Name: *(.+)/im.exec(head)?.[1], dependencies: required.filter((line) => !/\bextra\b/.test(line)) };
  }
  const { project } = readSettings(pyproject, files.get('pyproject.toml') ?? '', 'pyproject.toml');
  if (project) return project;
  const lines = readText(asEditable('requirements.txt', files.get('requirements.txt') ?? ''), 'requirements.txt').split(
    '\n',
  );
  // A project's requirements file lists what its tests need too.
  return { dependencies: lines.flatMap((line) => line.replace(/#.*|^\s*(-|pytest\b).*/i, '').trim() || []) };
}

function pythonLibrary(files: Folder, folderName: string): BroughtLibrary | null {
  const found = [...files.keys()].flatMap((path) => {
    const [, name, isPackage] = TOP_LEVEL.exec(path) ?? [];
    return name === undefined || NOT_THE_LIBRARY.test(name) ? [] : { name, isPackage };
  });
  if (found.length === 0) return null;
  const compiled = [...files.keys()].find((path) => /\.(so|pyd)$/.test(path));
  if (compiled) throw new Error(`${compiled} is compiled code, which cannot run in a page.`);
  const declared = declaredForPython(files);
  const hints = [declared.name, folderName].map((hint) => hint?.toLowerCase().replaceAll(/[-.]/g, '_'));
  const packages = found.filter(({ isPackage }) => isPackage);
  const likely = packages.length > 0 ? packages : found;
  const chosen =
    found.find(({ name }) => hints.includes(name.toLowerCase())) ?? (likely.length === 1 ? likely[0] : null);
  if (!chosen)
    throw new Error(
      `The library could be any of ${likely.map(({ name }) => name).join(', ')}. Name it as the project in pyproject.toml.`,
    );
  return { name: chosen.name, language: 'python', files, requirements: declared.dependencies };
}

function nodeLibrary(files: Folder): BroughtLibrary | null {
  const manifest = files.get('package.json');
  if (manifest === undefined) return null;
  const { name, dependencies } = readSettings(packageJson, manifest, 'package.json');
  return {
    name,
    language: [...files.keys()].some((path) => path.endsWith('.ts')) ? 'typescript' : 'javascript',
    files,
    requirements: Object.entries(dependencies).map(([dependency, range]) => `${dependency}@${range}`),
  };
}

export function readLibrary(given: Folder, folderName: string): BroughtLibrary {
  const kept = [...given].filter(([path, content]) => {
    if (!isPartOfLibrary(path)) return false;
    const secret = secretIn(path, content);
    // Without one of its source files, the library would be another.
    if (secret && !secret.isWhole)
      throw new Error(
        `${path} would go to the models, and ${secret.reason}. Take that out of a copy, and bring the copy.`,
      );
    return !secret;
  });
  const files = new Map(given.has('__init__.py') ? movedInto(kept, folderName || 'library') : kept);
  if (files.size > MAX_LIBRARY_FILES) throw new Error(`A library has at most ${MAX_LIBRARY_FILES} files.`);
  for (const [path, content] of files) {
    const problem = whyNotStorable(`${LIBRARY_FOLDER}/${path}`, content);
    if (problem) throw new Error(`${path} cannot be part of a library: ${problem}.`);
  }
  // A Node package may hold a Python script, and a Python project a package.json for its docs.
  const isPython = !files.has('package.json') || [...files.keys()].some((path) => path.endsWith('__init__.py'));
  const library = (isPython ? pythonLibrary(files, folderName) : null) ?? nodeLibrary(files);
  if (!library) throw new Error('That holds no Python package or module, and no package.json.');
  return library;
}
