import { expect, test } from 'vitest';
import { syntax } from '../../test/support/syntax.ts';

test.each([
  [
    'app.py',
    `LIMIT = 3
double = lambda a: a * SECRET
class Shop(Base):
    name: str = ""
    async def sell(self, a: int) -> int:
        # SECRET
        """Sells it."""
        return SECRET
def create_app():
    app = SECRET()
    @app.post("/items")
    def add(): return SECRET
if __name__ == "__main__":
    SECRET()
`,
    ['LIMIT = 3', 'name: str', 'async def sell(self, a: int) -> int:', 'Sells it.', '@app.post("/items")'],
  ],
  [
    'app.tsx',
    `export interface Item { id: number }
/** Sells it. */
export const sell = async (a: number) => SECRET(a);
export class Shop { static { SECRET() } total = () => SECRET; get size() { return SECRET } }
export const api = { *list(a = () => SECRET) { yield SECRET } };
export function create() { app.get('/items', SECRET); return { add(item) { SECRET } }; }
export default () => <Route path="/about" element={SECRET} />;
SECRET();
`,
    ['id: number', 'Sells it.', '(a: number) =>', 'get size()', 'GET /items', 'add(item)', 'Route: /about'],
  ],
  ['broken.py', 'def a(:\n    return SECRET\n', []],
])('the surface of %s has what a caller needs, and no body', async (path, source, shown) => {
  const { text, hidden } = (await syntax.surface(path, source))!;
  for (const each of shown) expect(text).toContain(each);
  expect(text).not.toContain('SECRET');
  for (const line of source.split('\n').filter((each) => each.includes('SECRET')))
    expect(hidden).toContain(line.trim());
});
