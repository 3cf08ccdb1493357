import { detectKind, kindNamed } from '../../kinds/index.ts';
import type { RuntimeChoice } from '../../run/settings.ts';
import type { Placement } from './api.ts';

export function chooseRuntime({ kind: given, runtime }: Placement, paths: string[]): RuntimeChoice {
  const { name, toolchain } = given === undefined ? detectKind(paths) : kindNamed(given);
  return { kind: name, ...(toolchain?.mayUseContainers && { embeddedOnly: runtime !== 'webcontainer' }) };
}
