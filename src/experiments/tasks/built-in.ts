import { filesBelow } from '../../run/paths.ts';
import { readTasks, type TaskSource } from './task-folder.ts';

const files = import.meta.glob<string>('/tasks/libraries/**/*', { query: '?raw', import: 'default', eager: true });

export const BUILT_IN_TASKS: TaskSource[] = readTasks(filesBelow(Object.entries(files), '/tasks/libraries'), '').tasks;
