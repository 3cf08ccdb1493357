// This file is model-written. It drives the app as a user would, by roles, names and text.
import '@testing-library/jest-dom/vitest';
import { cleanup, configure, fireEvent, render, screen } from '@testing-library/react';
import { MemoryRouter } from 'react-router';
import { afterEach, vi } from 'vitest';
import App from '../src/App.tsx';

vi.setConfig({ testTimeout: 60_000 });
// Working out which elements styles hide is slow, and the spec has everything visible.
configure({ defaultHidden: true });

const found = new Map<string, HTMLElement>();

afterEach(() => {
  cleanup();
  found.clear();
  localStorage.clear();
});

export function start(): void {
  render(
    <MemoryRouter>
      <App />
    </MemoryRouter>,
  );
}

export function reload(whileClosed?: () => void): void {
  cleanup();
  whileClosed?.();
  start();
}

/** Queries by role are slow, so an element is remembered for as long as it stays on the page. */
export function get(role: string, name: string): HTMLElement {
  const key = `${role} ${name}`;
  const known = found.get(key);
  if (known?.isConnected) return known;
  const element = screen.getByRole(role, { name });
  found.set(key, element);
  return element;
}

function rawText(node: Node): string {
  if (node.nodeType === node.TEXT_NODE) return node.textContent ?? '';
  if (node.nodeType === node.ELEMENT_NODE && (node as Element).matches('svg, [aria-hidden="true"]')) return '';
  return Array.from(node.childNodes, rawText).join('');
}

const textOf = (node: Node): string => rawText(node).replace(/\s+/g, ' ').trim();
const inside = (parent: Element, selector: string): Element[] => Array.from(parent.querySelectorAll(selector));

export const button = (name: string): HTMLElement => get('button', name);
export const textbox = (name: string): HTMLElement => get('textbox', name);
export const status = (name: string): string => textOf(get('status', name));
export const options = (name: string): string[] => inside(get('combobox', name), 'option').map(textOf).sort();
export const careDue = (): string[] => inside(get('list', 'Care due'), 'li, [role="listitem"]').map(textOf);

/** The refusal that is shown, or '' if there is none. */
export const message = (): string => screen.queryAllByRole('alert').map(textOf).filter(Boolean).join(' | ');

function grid(table: string): string[][] {
  const cells = 'th, td, [role="cell"], [role="rowheader"], [role="columnheader"]';
  return inside(get('table', table), 'tr, [role="row"]').map((row) => inside(row, cells).map(textOf));
}

export const headers = (table: string): string[] => grid(table)[0];
export const rows = (table: string): string[][] => grid(table).slice(1);
export const order = (table: string): string[] => rows(table).map((row) => row[0]);
export const used = (rack: string): string | undefined => rows('Racks').find((row) => row[0] === rack)?.[2];

export function wheel(id: string): Record<'rack' | 'age' | 'weight' | 'loss' | 'marks' | 'status', string> {
  const row = rows('Wheels').find((cells) => cells[0] === id);
  if (!row) throw new Error(`The table of wheels has no row for ${id}`);
  return { rack: row[1], age: row[2], weight: row[3], loss: row[4], marks: row[5], status: row[6] };
}

export function press(name: string, times = 1): void {
  for (let count = 0; count < times; count++) fireEvent.click(button(name));
}

function type(name: string, value: string): void {
  fireEvent.change(textbox(name), { target: { value } });
}

export function choose(name: string, text: string): void {
  const select = get('combobox', name) as HTMLSelectElement;
  const option = Array.from(select.options).find((candidate) => textOf(candidate) === text);
  if (!option) throw new Error(`The select ${name} does not offer ${text}`);
  fireEvent.change(select, { target: { value: option.value } });
}

export function addRack(name: string, climate: string, slots: number | string): void {
  type('Rack name', name);
  choose('Climate', climate);
  type('Slots', String(slots));
  press('Add rack');
}

export function addWheel(style: string, weight = '2'): void {
  choose('Style', style);
  type('Start weight', weight);
  press('Add wheel');
}

export function addWheels(...styles: string[]): void {
  for (const style of styles) addWheel(style);
}

/** Starts with the racks Soft, Smear, Hard and Sick, and these wheels. The first Humid style to arrive takes Soft. */
export function startWith(...styles: string[]): void {
  start();
  addRack('Soft', 'Humid', 8);
  addRack('Smear', 'Humid', 10);
  addRack('Hard', 'Dry', 12);
  addRack('Sick', 'Isolation', 12);
  addWheels(...styles);
}

export function on(id: string, action: string): void {
  choose('Wheel', id);
  press(action);
}

export function move(id: string, rack: string): void {
  choose('Wheel', id);
  choose('Rack', rack);
  press('Move');
}

export function removeRack(rack: string): void {
  choose('Rack', rack);
  press('Remove rack');
}

export function weigh(id: string, weight: string): void {
  choose('Wheel', id);
  type('New weight', weight);
  press('Weigh');
}

export function weighAndRelease(id: string, weight: string): void {
  weigh(id, weight);
  on(id, 'Release');
}

export function passDays(days: number): void {
  press('Next day', days);
}

/** Passes days, doing a round on each new day on which care is due. */
export function tendDays(days: number): void {
  for (let count = 0; count < days; count++) {
    press('Next day');
    if (careDue().length > 0) press('Do round');
  }
}
