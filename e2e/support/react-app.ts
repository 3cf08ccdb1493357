// A habit tracker, as a model would write it on top of the scaffold.
import { scaffoldFor } from '../../src/kinds/web/scaffold.ts';
import type { Step } from '../../src/run/browsing.ts';

export const SCAFFOLD = Object.fromEntries(scaffoldFor('Habits'));

export const HABITS = {
  'README.md': '# Habits\n\nRun `npm install`, and then `npm run dev`.\n',
  'src/habits.ts': `export interface Habit {
  id: number;
  name: string;
  isDone: boolean;
}

export const load = (): Habit[] => JSON.parse(localStorage.getItem('habits') ?? '[]');

export function add(habits: Habit[], name: string): Habit[] {
  const id = Math.max(0, ...habits.map((habit) => habit.id)) + 1;
  return name.trim() ? [...habits, { id, name: name.trim(), isDone: false }] : habits;
}

export const asCsv = (habits: Habit[]) => habits.map(({ name, isDone }) => \`\${name},\${isDone}\`).join('\\n');
`,
  'src/habits.test.ts': `import { expect, test } from 'vitest';
import { add } from '@/habits.ts';

test.each([['Run', 1], [' ', 0]])('adding "%s" gives %i', (name, count) => {
  expect(add([], name)).toHaveLength(count);
});
`,
  'src/App.tsx': `import { Download } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Link, Route, Routes, useParams } from 'react-router';
import { add, asCsv, load, type Habit } from './habits.ts';

function Details({ habits }: { habits: Habit[] }) {
  const { id } = useParams();
  return <h2>{habits.find((habit) => String(habit.id) === id)?.name ?? 'Not found'}</h2>;
}

export default function App() {
  const [habits, setHabits] = useState(load);
  useEffect(() => localStorage.setItem('habits', JSON.stringify(habits)), [habits]);
  const tick = (id: number) => setHabits(habits.map((each) => (each.id === id ? { ...each, isDone: !each.isDone } : each)));
  function save() {
    const href = URL.createObjectURL(new Blob([asCsv(habits)]));
    Object.assign(document.createElement('a'), { href, download: 'habits.csv' }).click();
  }
  const home = (
    <>
      <form className="flex gap-2" action={(form) => setHabits(add(habits, String(form.get('name'))))}>
        <input className="min-w-0 grow rounded border px-2" name="name" aria-label="New habit" required />
        <button className="rounded bg-teal-700 px-3 py-1 text-white">Add</button>
        <button type="button" aria-label="Export" onClick={save}><Download /></button>
      </form>
      <ul>
        {habits.map(({ id, name, isDone }) => (
          <li key={id} className="flex gap-2 py-1">
            <input type="checkbox" aria-label={\`\${name} is done\`} checked={isDone} onChange={() => tick(id)} />
            <Link to={\`/habits/\${id}\`}>{name}</Link>
          </li>
        ))}
      </ul>
      <p>{habits.filter((each) => each.isDone).length} of {habits.length} done</p>
    </>
  );
  return (
    <main className="mx-auto max-w-md space-y-4 p-6">
      <h1 className="text-[32px] font-bold"><Link to="/">Habits</Link></h1>
      <Routes>
        <Route index element={home} />
        <Route path="habits/:id" element={<Details habits={habits} />} />
      </Routes>
    </main>
  );
}
`,
  'src/App.test.tsx': `import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { MemoryRouter } from 'react-router';
import { expect, test } from 'vitest';
import App from './App.tsx';

test('adds a habit', async () => {
  render(<MemoryRouter><App /></MemoryRouter>);
  await userEvent.type(screen.getByLabelText('New habit'), 'Run{Enter}');
  await screen.findByText('0 of 1 done');
});

test('says that a habit is not there', () => {
  render(<MemoryRouter initialEntries={['/habits/7']}><App /></MemoryRouter>);
  expect(screen.getByRole('heading', { level: 2 })).toHaveTextContent('Not found');
});
`,
};

export const ADD_AND_TICK: Step[] = [
  { action: 'fill', name: 'New habit', value: 'Run' },
  { action: 'press', key: 'Enter' },
  { action: 'click', role: 'checkbox', name: 'Run is done' },
  { action: 'reload' },
  { action: 'expect', text: '1 of 1 done' },
  { action: 'click', role: 'link', name: 'Run' },
  { action: 'expect', role: 'heading', name: 'Run' },
  { action: 'expect_absent', text: 'done' },
];
