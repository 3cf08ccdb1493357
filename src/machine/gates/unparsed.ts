import { fileOf } from '../../run/check.ts';
import { isJourney } from '../../run/journeys.ts';
import { listed } from '../../util/listed.ts';
import { isProse, isSetAside } from '../layout.ts';
import { isCode } from '../code-reader.ts';
import { isParsedByFormat } from '../checkers/formats.ts';
import { silent } from './advice.ts';
import { ownPaths, type Found, type Gate } from './gate.ts';

const MAX_NAMED = 20;
/** Programs that nothing here can read, let alone run. */
const OTHER_PROGRAM =
  /\.(vue|svelte|astro|go|rs|rb|php|java|kt|swift|cs|c|cc|cpp|h|hpp|lua|pl|dart|scala|pyx|coffee|pug|hbs|handlebars)$/i;
/** There is nothing in these to parse. */
const NO_SYNTAX =
  /\.(png|jpe?g|gif|webp|ico|pdf|woff2?|ttf|otf|mp[34]|typed)$|(^|\/)(\.\w*(ignore|keep|attributes)|requirements[^/]*\.txt)$/i;

/** What was not checked is never silent. */
export const unparsed: Gate = {
  kind: 'not-parsed',
  async find(evidence) {
    const { code, files, layout, report } = evidence;
    if (!layout.testFile) return [];
    const tested = new Set(report.tests.map(({ id }) => fileOf(id)));
    const [programs, others]: [string[], string[]] = [[], []];
    for (const path of ownPaths(evidence).filter((each) => !isProse(each) && !NO_SYNTAX.test(each))) {
      const isLinted = (layout.source.test(path) && !layout.unlinted?.test(path)) || isJourney(path);
      // Tests that cannot be followed could be weakened unseen.
      const hasResults = isCode(path) && tested.has(path);
      if (hasResults && (await code.tests(files, path)) === null) programs.push(path);
      else if (isLinted || (isParsedByFormat(path, layout) && (await code.errors(files, path)) !== null)) continue;
      else (!isSetAside(path) && (isCode(path) || OTHER_PROGRAM.test(path)) ? programs : others).push(path);
    }
    const found = programs.map((path): Found => {
      const message = `${path} holds code that could not be read here, so faults in it may have gone unseen.`;
      return { severity: 'caveat', message, path, subject: path, unit: 'file', due: 'never' };
    });
    return others.length > 0
      ? [...found, { severity: 'note', message: `No checker parsed ${listed(others, MAX_NAMED)}.` }]
      : found;
  },
  warning: silent,
};
