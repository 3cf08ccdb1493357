import type { RunSettings } from '../../run/settings.ts';
import type { Domain } from './domain.ts';
import { node } from './node.ts';
import { python } from './python.ts';

export const DOMAINS: Record<RunSettings['domain'], Domain> = { python, node };
