import type { Language } from '../scoring/metrics.ts';
import type { Sifted } from '../sharing/sift-project.ts';
import type { Measured, MeasureOptions } from '../engine/commands/api.ts';
import type { Connect } from './connect.ts';
import { FELL_SHORT, plainLine, SUCCESS } from './output.ts';
import { sendFiles, siftFolder, warnOfLeftOut } from './project-folder.ts';

interface Options {
  reference?: string;
  language?: Language;
  exclude?: string[];
  json?: boolean;
}

function describe({ language, paths, metrics, reason, ratios, simplicity }: Measured): string[] {
  const rows = Object.entries(metrics ?? {}).map(([key, value]) => {
    const ratio = (ratios as Partial<Record<string, number>> | undefined)?.[key];
    return `  ${key.padEnd(16)}${String(value).padStart(10)}${ratio === undefined ? '' : `  ratio ${ratio.toFixed(2)}`}`;
  });
  return [
    reason ?? `${language}, ${paths.length} file${paths.length === 1 ? '' : 's'}`,
    ...rows,
    ...(simplicity === undefined ? [] : [`  ${'simplicity'.padEnd(16)}${simplicity.toFixed(3).padStart(10)}`]),
  ];
}

function print(path: string, measured: Measured, asJson: boolean): void {
  const { metrics, reason, ratios, simplicity } = measured;
  if (!asJson) console.log(`${plainLine(path)}: ${describe(measured).map(plainLine).join('\n')}`);
  else console.log(JSON.stringify({ path, metrics, reason, ratios, simplicity }));
  if (asJson && reason) console.error(plainLine(`${path}: ${reason}`));
}

export async function measure(
  connect: Connect,
  folders: string[],
  { reference, language, exclude = [], json = false }: Options,
): Promise<number> {
  const list = async (folder: string): Promise<[string, Sifted]> => [folder, await siftFolder(folder)];
  // A mistyped folder is reported before any time is spent on the others.
  const solutions = await Promise.all(folders.map(list));
  const standard = reference === undefined ? null : await list(reference);
  return connect(async (call) => {
    const measureOne = async ([folder, sifted]: [string, Sifted], options: MeasureOptions): Promise<Measured> => {
      warnOfLeftOut(folder, sifted);
      await sendFiles(call, sifted);
      return call('measure', options);
    };
    const against = standard && (await measureOne(standard, { language, exclude }));
    if (against?.reason) throw new Error(`The reference cannot be measured. ${against.reason}`);
    const options = { language: against?.language ?? language, exclude, reference: against?.metrics ?? undefined };
    let exitCode = SUCCESS;
    for (const solution of solutions) {
      const measured = await measureOne(solution, options);
      print(solution[0], measured, json);
      if (!measured.metrics) exitCode = FELL_SHORT;
    }
    return exitCode;
  });
}
