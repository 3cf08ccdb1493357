import { plot, type PlotOptions } from '@observablehq/plot';

/** A chart in the page's type, which a screen reader takes as one picture. */
export function plotImage(label: string, options: PlotOptions): Element {
  const chart = plot({ ...options, style: { fontFamily: 'inherit', fontSize: '11px' }, ariaLabel: label });
  chart.role = 'img';
  // Plot names its groups of marks "dot" and "line", which tells a listener nothing.
  for (const group of chart.querySelectorAll('g[aria-label]')) group.removeAttribute('aria-label');
  return chart;
}
