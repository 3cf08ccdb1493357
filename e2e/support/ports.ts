/** Where the product is served. The test page has the next port. */
export const PORT = Number(process.env.TABWRIGHT_TEST_PORT ?? 4748);
export const TEST_PAGE = `http://127.0.0.1:${PORT + 1}/`;
