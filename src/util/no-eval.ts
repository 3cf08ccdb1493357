import { config } from 'zod';

// The page's policy forbids eval. Left alone, zod tries it, and the browser reports a violation.
config({ jitless: true });
