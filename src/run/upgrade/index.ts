// From formats 1 to 3 to format 4. Each event becomes one event, so a log keeps its length and its steps.
import { plural } from '../../util/plural.ts';
import { keyOf, labelsOf, type Finding } from '../findings.ts';
import type { PlannedInstruction } from '../program.ts';
import { dropped, untested, upgradeCheck, upgradeResult } from './findings.ts';
import { roleAt, roleOf, upgradeSettings, upgradeSummary } from './roles.ts';
import * as shapes from './shapes.ts';

const KINDS_OF_CAUSES = { failing: 'failed', dropped: 'dropped', untested: 'untested', unready: 'incomplete' };

/** Follows a log just far enough to name its instructions and findings. It never folds, which a crafted log can slow. */
class Upgrade {
  #settings: shapes.OldSettings = { domain: '', reviewPlan: false };
  #role = '';
  #isChecked = false;
  #hasFollowUp = false;
  #previousType = '';
  #program: PlannedInstruction[] = [];
  #current = 0;
  #lastId = 0;
  /** In the latest check, until an instruction is completed on it. */
  #passed: string[] = [];
  readonly #everDropped = new Set<string>();

  event(stored: unknown): unknown {
    const event = shapes.events.any.parse(stored);
    const upgraded = { ...event, ...this.#changesTo(event) };
    this.#previousType = event.type;
    return upgraded;
  }

  #changesTo(event: { type: string }): object {
    const { events } = shapes;
    switch (event.type) {
      case 'started':
        this.#settings = events.withSettings.parse(event).settings;
        this.#role = roleOf(this.#settings);
        this.#isChecked = !this.#settings.errand && this.#settings.domain !== 'text';
        return { format: 4, settings: upgradeSettings(this.#settings), isChecked: this.#isChecked };
      case 'configured':
      case 'forked':
        return { settings: upgradeSettings(events.withSettings.parse(event).settings) };
      case 'requested':
        this.#hasFollowUp = true;
        return {};
      case 'planned':
        return { instructions: this.#plan(events.planned.parse(event).instructions) };
      case 'baselined':
        return { tests: shapes.report.pick({ tests: true }).parse(event).tests.map(upgradeResult) };
      case 'checked':
        return this.#checked(events.checked.parse(event).report);
      case 'refused': {
        const { cause, tests } = events.refused.parse(event);
        const kind = KINDS_OF_CAUSES[cause];
        const subjects = cause === 'failing' ? [] : cause === 'dropped' ? tests : [''];
        return { kind, warned: subjects.map((subject) => keyOf({ kind, subject })) };
      }
      case 'completed':
        return this.#completed(events.completed.parse(event));
      case 'skipped':
        this.#current++;
        return { by: this.#role === 'judge' ? 'machine' : 'user' };
      case 'rolledBack':
        this.#current = events.rolledBack.parse(event).instruction;
        return { instruction: this.#idAt(this.#current) };
      case 'condensed':
        return this.#condensed(event);
      default:
        return {};
    }
  }

  #idAt(index: number): number {
    return this.#program[index]?.id ?? 0;
  }

  /** An instruction whose text stays is the same instruction. */
  #plan(texts: string[]): PlannedInstruction[] {
    const ids = new Map(this.#program.splice(this.#current).map(({ id, text }) => [text, id]));
    return texts.map((text) => {
      const role = roleAt(this.#program.length, this.#settings, this.#role, this.#hasFollowUp);
      const instruction = { id: ids.get(text) ?? ++this.#lastId, text, role };
      ids.delete(text);
      this.#program.push(instruction);
      return instruction;
    });
  }

  #checked(stored: shapes.OldReport): { report: object; findings: Finding[] } {
    this.#passed = stored.tests.flatMap(({ id, outcome }) => (outcome === 'passed' ? id : []));
    return upgradeCheck(stored);
  }

  #completed(event: { summary: string; untested: boolean; dropped: string[] }): object {
    const [id, number] = [this.#idAt(this.#current), ++this.#current];
    const passed = this.#passed.splice(0);
    // Only a strategy ended an instruction with no call to do so.
    const by = this.#previousType === 'answered' ? 'model' : 'strategy';
    const ended = { by, ...upgradeSummary(event.summary, this.#role) };
    if (!this.#isChecked) return ended;

    const back = passed.filter((test) => this.#everDropped.has(test));
    for (const test of event.dropped) this.#everDropped.add(test);
    return {
      ...ended,
      accepted: [...event.dropped.map((test) => dropped(test, id)), ...(event.untested ? [untested(number, id)] : [])],
      cleared: back.map((subject) => keyOf({ kind: 'dropped', subject })),
    };
  }

  #condensed(stored: unknown): object {
    const event = shapes.events.condensed.parse(stored);
    [this.#program, this.#current, this.#hasFollowUp] = [[], 0, event.followUps.length > 0];
    const planned = this.#plan(event.program.map(({ text }) => text));
    const unfinished = event.program.findIndex(({ outcome }) => outcome === null);
    this.#current = unfinished < 0 ? planned.length : unfinished;
    for (const { id } of event.dropped) this.#everDropped.add(id);
    const { report = null, findings = [] } = event.check ? this.#checked(event.check) : {};
    return {
      phase: event.phase === 'review' ? 'approval' : event.phase,
      program: event.program.map(({ outcome, summary }, index) => ({
        ...planned[index],
        outcome: outcome === 'untested' ? 'done' : outcome,
        ...upgradeSummary(summary, this.#role),
      })),
      check: report,
      findings,
      acceptedFindings: [
        ...event.dropped.map(({ id, instruction }) => dropped(id, this.#idAt(instruction))),
        ...event.program.flatMap(({ outcome }, index) =>
          outcome === 'untested' ? untested(index + 1, this.#idAt(index)) : [],
        ),
      ],
    };
  }
}

/** Gives a function that must be handed one log's events in order. What it returns has yet to be validated. */
export function upgrader(): (event: unknown) => unknown {
  const upgrade = new Upgrade();
  return (event) => upgrade.event(event);
}

/** A run's row in the database, which may be of any format. */
export function upgradeRow<Row>(stored: Row): Row {
  const row = shapes.row.safeParse(stored).data;
  if (!row) return stored;
  const { status, droppedTests, untested: numbers, skipped, ...rest } = row.summary;
  const known = [...droppedTests.map((id) => dropped(id, 0)), ...numbers.map((number) => untested(number, 0))];
  const caveats = [...labelsOf(known), ...(skipped.length > 0 ? [`${plural(skipped.length, 'step')} skipped`] : [])];
  return {
    ...stored,
    summary: { ...rest, status: status === 'review' ? 'approval' : status, caveats },
    received: row.received && { verified: row.received.verified && upgradeCheck(row.received.verified) },
  };
}
