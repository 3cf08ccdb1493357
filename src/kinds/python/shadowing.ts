import { ownPaths, type Gate } from '../../machine/gates/gate.ts';

/** Python would import these in place of the test runner, or before it. */
const TAKES_OVER =
  /^((tests?|src)\/)?((_?pytest|_tabwright|pluggy|unittest)(\.py|\/__init__\.py)|(site|user)customize\.py)$/;

export const shadowing: Gate = {
  kind: 'shadowing',
  find: (evidence) =>
    ownPaths(evidence)
      .filter((path) => TAKES_OVER.test(path))
      .map((path) => {
        const message = `${path} is loaded in place of the test runner, or before it, and can change what it reports.`;
        return { severity: 'caveat', message, path, line: 1, subject: path };
      }),
};
