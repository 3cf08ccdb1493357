/** What the embedded runtime bundles, by the names in our package.json. An older version has its number added, and comes later. */
export const BUNDLED = ['express', 'express4', 'cors', 'body-parser', 'supertest', 'zod', 'zod3', 'commander'];

/** For messages. */
export const PACKAGE_NAMES = new Intl.ListFormat('en-GB').format(BUNDLED.filter((name) => !/\d$/.test(name)));
