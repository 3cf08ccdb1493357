import type { ReactElement } from 'react';
import { CLIMATES, daysToRipen, type Cave } from '../cave/model.ts';
import { usedSlots } from '../cave/racks.ts';
import { formatGrams, gramsOf, lossOf } from '../cave/weights.ts';
import { statusOf } from '../cave/wheels.ts';

/** The first cell of a row identifies it. */
function Table({
  name,
  columns,
  rows,
}: {
  name: string;
  columns: string[];
  rows: (string | number)[][];
}): ReactElement {
  return (
    <table className="w-full text-left">
      <caption className="text-left font-semibold">{name}</caption>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column}>{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row[0]} className="border-t">
            {row.map((cell, index) => (
              <td key={columns[index]}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function RackTable({ cave }: { cave: Cave }): ReactElement {
  const rows = cave.racks
    .toSorted((a, b) => CLIMATES.indexOf(a.climate) - CLIMATES.indexOf(b.climate) || a.name.localeCompare(b.name, 'en'))
    .map((rack) => [rack.name, rack.climate, `${usedSlots(cave, rack)} / ${rack.slots}`]);
  return <Table name="Racks" columns={['Rack', 'Climate', 'Used']} rows={rows} />;
}

export function WheelTable({ cave }: { cave: Cave }): ReactElement {
  const rows = cave.wheels
    .toSorted(
      (a, b) => Number(a.quarantine !== null) - Number(b.quarantine !== null) || daysToRipen(a) - daysToRipen(b),
    )
    .map((wheel) => [
      wheel.id,
      cave.racks.find(({ id }) => id === wheel.rackId)?.name ?? '',
      wheel.age,
      formatGrams(gramsOf(wheel)),
      `${lossOf(wheel).toFixed(1)}%`,
      wheel.marks,
      statusOf(cave, wheel),
    ]);
  return <Table name="Wheels" columns={['Wheel', 'Rack', 'Age', 'Weight', 'Loss', 'Marks', 'Status']} rows={rows} />;
}

export function ReleasedTable({ cave }: { cave: Cave }): ReactElement {
  const total = cave.released.reduce((sum, { grams }) => sum + grams, 0);
  const rows = cave.released
    .toReversed()
    .sort((a, b) => a.grade.localeCompare(b.grade) || b.grams - a.grams)
    .map(({ id, day, grams, grade }) => [id, day, formatGrams(grams), grade]);
  return (
    <section>
      <Table name="Released" columns={['Wheel', 'Day', 'Weight', 'Grade']} rows={rows} />
      <output aria-label="Yield">{`${rows.length} released, ${formatGrams(total)}`}</output>
    </section>
  );
}
