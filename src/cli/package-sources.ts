import type { Call } from './connect.ts';

export interface PackageSources {
  packageIndex?: string;
  npmRegistry?: string;
}

export async function usePackageSources(call: Call, { packageIndex, npmRegistry }: PackageSources): Promise<void> {
  if (packageIndex !== undefined) await call('usePackageIndex', packageIndex);
  if (npmRegistry !== undefined) await call('useNpmRegistry', npmRegistry);
}
