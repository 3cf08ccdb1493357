import { MediaQuery } from 'svelte/reactivity';
import { preferences } from '../../app/preferences.svelte.ts';
import { editor } from './monaco.ts';

const prefersDark = new MediaQuery('prefers-color-scheme: dark');

/** Keeps Monaco's theme in step with the page's, for as long as the calling component lives. */
export function followTheme(): void {
  $effect(() => {
    const { theme } = preferences.value;
    editor.setTheme(theme === 'system' ? (prefersDark.current ? 'dark' : 'light') : theme);
  });
}
