/** @typedef {{ start: number, end: number }} Span Epoch milliseconds; the end is excluded. */

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** @type {(time: number) => string} */
export const formatTime = (time) => `${new Date(time).toISOString().slice(0, 16)}Z`;

/** @type {(span: Span) => number} */
export const minutesOf = ({ start, end }) => (end - start) / MINUTE;

/** @type {(a: Span, b: Span, margin?: number) => boolean} */
export const overlaps = (a, b, margin = 0) => a.start < b.end + margin && b.start < a.end + margin;

/** @type {(a: Span, b: Span) => number} */
export const sharedMinutes = (a, b) => Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start)) / MINUTE;

/** @type {(span: Span) => Span[]} */
export function daysTouched({ start, end }) {
  const days = [];
  for (let day = Math.floor(start / DAY) * DAY; day < end; day += DAY) days.push({ start: day, end: day + DAY });
  return days;
}
