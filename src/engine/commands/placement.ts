import { detectKind, kindNamed } from '../../kinds/index.ts';
import type { RuntimeChoice } from '../../run/settings.ts';
import type { EncodedFiles, Placement } from './api.ts';

export function chooseRuntime({ kind: given, runtime }: Placement, files: EncodedFiles): RuntimeChoice {
  const { name, toolchain } = given === undefined ? detectKind(files.map(([path]) => path)) : kindNamed(given);
  return { kind: name, ...(toolchain?.mayUseContainers && { embeddedOnly: runtime !== 'webcontainer' }) };
}
