// The first script in a preview's frame.
import { boot } from './boot.ts';

boot();
