// What is served with the page, by the names in our package.json.

/** An older version has its number added, and comes later. */
export const FOR_NODE = ['express', 'express4', 'cors', 'body-parser', 'supertest', 'zod', 'zod3', 'commander'];
export const FOR_PAGES = ['react', 'react-dom', 'react-router', 'react-router-dom', 'lucide-react'];
export const FOR_VITEST = [
  'vitest',
  'jsdom',
  '@testing-library/dom',
  '@testing-library/react',
  '@testing-library/user-event',
  '@testing-library/jest-dom',
];

/** For messages. */
export const PACKAGE_NAMES = new Intl.ListFormat('en-GB').format(FOR_NODE.filter((name) => !/\d$/.test(name)));
