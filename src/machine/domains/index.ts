import type { RunSettings } from '../../run/settings.ts';
import type { Domain } from './domain.ts';
import { python } from './python.ts';

export const DOMAINS: Record<RunSettings['domain'], Domain> = { python };
