// A project and its packages, as one build sees them.
import { base64 } from '@scure/base';
import { Recent } from '../../../../util/recent.ts';
import { textOf } from '../../../../util/text-of.ts';
import { diskOf, type Disk } from '../../modules/disk.ts';
import { isInPackages, PROJECT } from '../../modules/paths.ts';
import { packageNameIn } from '../../modules/resolver.ts';
import type { BuildInput } from '../jobs.ts';
import { ViteResolver } from '../resolver.ts';

const packageDisks = new Recent<Disk>(2);

async function diskOfPackages(packages: BuildInput['packages']): Promise<Disk> {
  const texts = await Promise.all(packages.map(([, archive]) => archive.text()));
  return diskOf(new Map(texts.flatMap((text) => Object.entries(JSON.parse(text) as Record<string, string>))));
}

export class Workspace {
  readonly disk: Disk;
  readonly resolver: ViteResolver;
  /** By absolute path. */
  readonly ownFiles: string[];
  readonly isForExport: boolean;
  readonly hasTailwind: boolean;
  /** What was left out, each with the file that asked for it. */
  readonly gaps = new Map<string, string>();

  private constructor(
    readonly input: BuildInput,
    readonly packagesKey: string,
    packages: Disk,
  ) {
    const { files, config, declared, mode } = input;
    this.ownFiles = [...files.keys()].map((path) => `${PROJECT}/${path}`);
    const own = diskOf(new Map(this.ownFiles.map((path) => [path, ''])));
    this.disk = {
      kind: (path) => (isInPackages(path) ? packages : own).kind(path),
      read: (path) => (isInPackages(path) ? packages.read(path) : textOf(this.#ownContent(path))),
    };
    this.resolver = new ViteResolver(this.disk, config, declared);
    this.isForExport = mode === 'production';
    const inPostCss = [...files].some(
      ([path, text]) => /^\.?postcss/.test(path) && textOf(text).includes('tailwindcss'),
    );
    this.hasTailwind = inPostCss || config.plugins.includes('@tailwindcss/vite');
  }

  static async open(input: BuildInput): Promise<Workspace> {
    const key = input.packages.map(([name]) => name).join();
    return new Workspace(input, key, await packageDisks.get(key, () => diskOfPackages(input.packages)));
  }

  #ownContent(path: string): string | Uint8Array {
    return this.input.files.get(path.slice(PROJECT.length + 1)) ?? '';
  }

  /** Of an image, a font or the like. */
  assetAt(path: string): string | Uint8Array {
    return isInPackages(path) ? base64.decode(this.disk.read(path)) : this.#ownContent(path);
  }

  isDeclared(specifier: string): boolean {
    return Object.hasOwn(this.input.declared, packageNameIn(specifier));
  }
}
