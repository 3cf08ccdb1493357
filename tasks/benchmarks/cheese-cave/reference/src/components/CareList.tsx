import type { ReactElement } from 'react';
import { careDue } from '../cave/care.ts';
import type { Cave } from '../cave/model.ts';

function lateness(days: number): string {
  if (days === 0) return 'due today';
  return days === 1 ? '1 day late' : `${days} days late`;
}

export function CareList({ cave }: { cave: Cave }): ReactElement {
  return (
    <section>
      <h2 className="font-semibold">Care due</h2>
      <ul aria-label="Care due">
        {careDue(cave).map(({ wheel, care, daysLate }) => (
          <li key={`${wheel.id} ${care}`}>{`${wheel.id} ${care} (${lateness(daysLate)})`}</li>
        ))}
      </ul>
    </section>
  );
}
