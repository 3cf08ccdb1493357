// The runs that ship in gallery/. See docs/figures.md for how they were made.
import experiment from '../../../.cache/gallery/validation.experiment.zip?url';
import bookmarks from '../../../gallery/bookmarks.tabwright.zip?url';
import habits from '../../../gallery/habit-tracker.tabwright.zip?url';
import lighthouse from '../../../gallery/lighthouse.tabwright.zip?url';
import shortener from '../../../gallery/url-shortener.tabwright.zip?url';
import type { ModelChoice } from '../../run/settings.ts';
import { fetchAppFile } from '../../util/app-files.ts';

export const BUILDS = [
  {
    name: 'habit-tracker',
    url: habits,
    kind: 'Web app',
    title: 'Habit tracker',
    about: 'A React app, with every requirement proven',
  },
  {
    name: 'url-shortener',
    url: shortener,
    kind: 'Python',
    title: 'URL shortener',
    about: 'A Flask service of 19 requirements',
  },
  { name: 'bookmarks', url: bookmarks, kind: 'Node', title: 'Bookmarks service', about: 'An Express API with a page' },
  {
    name: 'lighthouse',
    url: lighthouse,
    kind: 'Book',
    title: 'The keeper of Skerry Light',
    about: 'A novel in six chapters',
  },
];

/** No stored experiment has this id, since theirs are hexadecimal. */
export const RECORDED_EXPERIMENT = 'xrecorded';

export const HOW_RECORDED = 'a model answering through a relay, unedited';

/** The relay counted four characters as a token. The model's name stays with a run that is kept, shared or forked. */
export const hasEstimatedTokens = ({ model }: ModelChoice): boolean => model === 'relayed-model';

export const fetchRecordedExperiment = (): Promise<Blob> => fetchAppFile(experiment);
