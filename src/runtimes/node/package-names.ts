/** What the embedded runtime bundles, for messages. A test holds it to the catalogue, which is too heavy for them. */
export const PACKAGE_NAMES = 'express, cors, body-parser, supertest, zod and commander';
