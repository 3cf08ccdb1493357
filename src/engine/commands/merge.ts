import type { JobResult } from '../../experiments/job.ts';
import { readDocument } from '../../experiments/experiment.ts';
import { messageOf } from '../../util/message-of.ts';
import { plural } from '../../util/plural.ts';
import { HEAD_FILE, headFile, resultsFile } from '../../sharing/experiment-file.ts';
import { resultsIn } from '../experiments/stored.ts';
import type { BenchResult, Report, Shard } from './api.ts';
import { conclude, idsOf, readerOf } from './result-folder.ts';

/** Takes each shard's head and results. The command joins their runs and contents itself. */
export async function merge(shards: Shard[], report: Report): Promise<BenchResult> {
  const read = await Promise.all(
    shards.map(async ({ name, files }) => {
      try {
        const reader = await readerOf(files);
        return {
          ...reader.head,
          name,
          results: await resultsIn(reader),
          document: readDocument(reader.head.document, HEAD_FILE),
        };
      } catch (error) {
        throw new Error(`${name}: ${messageOf(error)}`, { cause: error });
      }
    }),
  );
  const [first] = read.sort((a, b) => a.createdAt - b.createdAt);
  if (!first) throw new Error('Give at least one folder.');
  const ids = idsOf(first.document);
  const stranger = read.find(({ document }) => idsOf(document).join() !== ids.join());
  if (stranger) throw new Error(`${first.name} and ${stranger.name} are not shards of the same experiment.`);

  const results = new Map<string, JobResult>(
    read.flatMap((shard) => shard.results.map((result) => [result.job, result])),
  );
  report({ files: [headFile(first), resultsFile([...results.values()])] });
  const missing = ids.filter((id) => !results.has(id)).length;
  return {
    interruption:
      missing > 0
        ? {
            reason: 'paused',
            message: `There is no result for ${plural(missing, 'job')}. A shard is missing or unfinished.`,
          }
        : null,
    leaderboard: conclude(first.document, results, first.createdAt, report),
  };
}
