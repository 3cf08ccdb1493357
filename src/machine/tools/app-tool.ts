import { z } from 'zod';
import { ACCEPTANCE } from '../../run/acceptance/files.ts';
import { isExpectation, steps as stepList } from '../../run/browsing.ts';
import { readProject } from '../../run/contents.ts';
import { journeyPath, writeJourney } from '../../run/journeys.ts';
import { plural } from '../../util/plural.ts';
import { mayHavePages } from '../pages.ts';
import { transcriptOf, whyFailed } from '../transcript.ts';
import { noticeRoom } from '../window.ts';
import { applyChanges } from './apply-changes.ts';
import { defineTool, failed, invalid, ok } from './tool.ts';

export const useApp = defineTool({
  name: 'use_app',
  description:
    'Start the app afresh, with no stored data, in a browser, take steps, and get the last page and any errors. Steps: open (path), click, fill (value), select (value), press (key), reload, width (width), expect or expect_absent (text). Name a thing by role and name as in Playwright, or a field by name alone. With `journey`, steps that pass are saved under that name, and replayed in every check.',
  group: 'run',
  schema: z.object({ steps: stepList, journey: z.string().trim().max(100).optional() }),
  isOffered: mayHavePages,
  async run({ steps, journey: name }, use) {
    const { state, environment, role } = use;
    const { runtime, read, signal } = environment;
    if (name && !steps.some(isExpectation))
      return invalid('Nothing was done: a journey needs an expect or expect_absent step.');
    const visit = await runtime.browse?.(await readProject(state.files, read), steps, {
      seconds: state.settings.checkSeconds,
      signal,
    });
    if (!visit) return failed('The project has no app to open yet: no server, and no index.html.');
    const transcript = transcriptOf(visit, steps, Math.min(use.room * 0.8, noticeRoom(state) * 3));
    const hasFailed = whyFailed(visit, steps) !== null;
    // An examiner's journey that fails is a finding.
    if (hasFailed && !(name && role.isBlind))
      return failed(`The app FAILED${name ? ', so the journey was not saved' : ''}.\n${transcript}`);
    if (!name || !role.may.includes('write')) return ok(transcript);
    const saved = await applyChanges(
      [{ path: journeyPath(name, role.isBlind && ACCEPTANCE), content: writeJourney({ name, steps }) }],
      'Edited',
      use,
    );
    return {
      ...saved,
      text: `${saved.text.replace(/^Edited/, 'Saved')}${hasFailed ? ' It FAILS.' : ''}\n${transcript}`,
    };
  },
  describe: ({ steps, journey }, { text, outcome }) => ({
    icon: 'run',
    title: `Used the app: ${journey || plural(steps.length, 'step')}${outcome === 'ok' && !/^.* It FAILS\./.test(text) ? '' : ', which failed'}`,
    detail: text,
  }),
});
