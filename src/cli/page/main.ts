import { startEngine } from './start.ts';

void startEngine().then(({ commands }) => Object.assign(window, { tabwright: commands }));
