import { expect, test } from 'vitest';
import { placedBy } from './solve-script.ts';

const FILES = new Map(['app/a.py', 'app/b.py', 'c.py'].map((path) => [path, path]));
const STARTER = new Map([['src/old.py', '']]);
const HERE = 'here="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd -P)"\n';
const UNMOVED = 'app/a.py app/b.py c.py';

test.each([
  ['cp "$here/app/a.py" /workspace/main.py', 'app/b.py c.py main.py=app/a.py'],
  ['cp "$(dirname "$0")"/app/{a.py,b.py} /workspace/', 'a.py=app/a.py b.py=app/b.py c.py'],
  ['cp "$here"/app/*.py /workspace # both', 'a.py=app/a.py b.py=app/b.py c.py'],
  ['cp -a "$here/app/." /workspace/', 'a.py=app/a.py b.py=app/b.py c.py'],
  ['cp -R "$here/app" /workspace/new', 'c.py new/a.py=app/a.py new/b.py=app/b.py'],
  ['cp -R "$here/app" /workspace/src', 'c.py src/app/a.py=app/a.py src/app/b.py=app/b.py'],
  ['to="${DEST:-/workspace}/x"\nmkdir -p "$to" && cp "${here}/c.py" "$to"', 'app/a.py app/b.py x/c.py=c.py'],
  ['install -D -m 0755 \\\n  "$here/c.py" /workspace/bin/run', 'app/a.py app/b.py bin/run=c.py'],
  ['install -Dm755 -t /workspace/bin "$here/c.py"', 'app/a.py app/b.py bin/c.py=c.py'],
  ['cd "$here/app"\ncp a.py /workspace', 'a.py=app/a.py app/b.py c.py'],
  ['cp "$here/c.py" /workspace/d.py 2>/dev/null || true', 'app/a.py app/b.py d.py=c.py'],
  ['cp -a "$here/." /workspace/', UNMOVED],
  ['cp "$here/c.py" "$(pwd)/d.py"', UNMOVED],
  ['cp "$here/c.py" /tmp/d.py', UNMOVED],
  ['cp "$unknown/c.py" /workspace/d.py\ncp\necho ${', UNMOVED],
  ['cat <<\'END\'\ncp "$here/c.py" /workspace/d.py\nEND', UNMOVED],
])('%j', (script, expected) => {
  const placed = [...placedBy(HERE + script, FILES, STARTER)].map(([to, from]) => (to === from ? to : `${to}=${from}`));
  expect(placed.sort().join(' ')).toBe(expected);
});
