import { useState, type ReactElement } from 'react';
import { CLIMATES, STYLE_NAMES, type Climate, type StyleName } from '../cave/model.ts';
import { addRack } from '../cave/racks.ts';
import { addWheel } from '../cave/wheels.ts';
import type { Perform } from '../useCave.ts';
import { Button, Select, TextField } from './controls.tsx';

export function RackForm({ perform }: { perform: Perform }): ReactElement {
  const [name, setName] = useState('');
  const [climate, setClimate] = useState<Climate>('Humid');
  const [slots, setSlots] = useState('');

  function add(): void {
    if (!perform((cave) => addRack(cave, name, climate, slots))) return;
    setName('');
    setSlots('');
  }

  return (
    <div className="flex flex-wrap items-end gap-2">
      <TextField label="Rack name" value={name} onChange={setName} />
      <Select label="Climate" options={CLIMATES} value={climate} onChange={setClimate} />
      <TextField label="Slots" value={slots} onChange={setSlots} />
      <Button label="Add rack" onClick={add} />
    </div>
  );
}

export function WheelForm({ perform }: { perform: Perform }): ReactElement {
  const [style, setStyle] = useState<StyleName>('Bloomy');
  const [weight, setWeight] = useState('');

  function add(): void {
    if (perform((cave) => addWheel(cave, style, weight))) setWeight('');
  }

  return (
    <div className="flex flex-wrap items-end gap-2">
      <Select label="Style" options={STYLE_NAMES} value={style} onChange={setStyle} />
      <TextField label="Start weight" value={weight} onChange={setWeight} />
      <Button label="Add wheel" onClick={add} />
    </div>
  );
}
