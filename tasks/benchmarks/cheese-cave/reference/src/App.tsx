import type { ReactElement } from 'react';
import { nextDay } from './cave/calendar.ts';
import { doRound } from './cave/care.ts';
import { CareList } from './components/CareList.tsx';
import { Button } from './components/controls.tsx';
import { RackForm, WheelForm } from './components/forms.tsx';
import { RackTable, ReleasedTable, WheelTable } from './components/tables.tsx';
import { Workbench } from './components/Workbench.tsx';
import { useCave } from './useCave.ts';

export default function App(): ReactElement {
  const { cave, refusal, perform, onUndo, onRedo } = useCave();
  return (
    <main className="mx-auto max-w-4xl space-y-6 p-6">
      <header className="flex flex-wrap items-center gap-3">
        <h1 className="grow text-2xl font-bold">Cheese cave log</h1>
        <output aria-label="Today">Day {cave.day}</output>
        <output aria-label="Effort">{cave.effort} left</output>
        <Button label="Do round" onClick={() => perform(doRound)} />
        <Button label="Next day" onClick={() => perform(nextDay)} />
        <Button label="Undo" onClick={onUndo} />
        <Button label="Redo" onClick={onRedo} />
      </header>
      {refusal !== null && (
        <p role="alert" className="sticky top-0 rounded bg-red-100 p-2 text-red-900">
          {refusal}
        </p>
      )}
      <RackForm perform={perform} />
      <RackTable cave={cave} />
      <WheelForm perform={perform} />
      <WheelTable cave={cave} />
      <Workbench cave={cave} perform={perform} />
      <CareList cave={cave} />
      <ReleasedTable cave={cave} />
    </main>
  );
}
