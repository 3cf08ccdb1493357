import { useState, type ReactElement } from 'react';
import { tend } from '../cave/care.ts';
import type { Cave } from '../cave/model.ts';
import { clear, quarantine } from '../cave/quarantine.ts';
import { move, removeRack } from '../cave/racks.ts';
import { weigh } from '../cave/weights.ts';
import { release } from '../cave/wheels.ts';
import type { Perform } from '../useCave.ts';
import { Button, Select, TextField } from './controls.tsx';

export function Workbench({ cave, perform }: { cave: Cave; perform: Perform }): ReactElement {
  const [wheelId, setWheelId] = useState('');
  const [rackName, setRackName] = useState('');
  const [weight, setWeight] = useState('');
  const wheel = cave.wheels.find(({ id }) => id === wheelId) ?? cave.wheels.at(0);
  const rack = cave.racks.find(({ name }) => name === rackName) ?? cave.racks.at(0);
  const wheelIds = cave.wheels.map(({ id }) => id);
  const rackNames = cave.racks.map(({ name }) => name);

  function recordWeight(): void {
    if (wheel && perform((now) => weigh(now, wheel, weight))) setWeight('');
  }

  return (
    <div className="flex flex-wrap items-end gap-2">
      <Select label="Wheel" options={wheelIds} value={wheel?.id ?? ''} onChange={setWheelId} />
      <Button label="Turn" onClick={wheel && (() => perform((now) => tend(now, wheel, 'Turn')))} />
      <Button label="Wash" onClick={wheel && (() => perform((now) => tend(now, wheel, 'Wash')))} />
      <Button label="Quarantine" onClick={wheel && (() => perform((now) => quarantine(now, wheel)))} />
      <Button label="Clear" onClick={wheel && (() => perform((now) => clear(now, wheel)))} />
      <Button label="Release" onClick={wheel && (() => perform((now) => release(now, wheel)))} />
      <TextField label="New weight" value={weight} onChange={setWeight} />
      <Button label="Weigh" onClick={wheel && recordWeight} />
      <Select label="Rack" options={rackNames} value={rack?.name ?? ''} onChange={setRackName} />
      <Button label="Move" onClick={wheel && rack && (() => perform((now) => move(now, wheel, rack)))} />
      <Button label="Remove rack" onClick={rack && (() => perform((now) => removeRack(now, rack)))} />
    </div>
  );
}
