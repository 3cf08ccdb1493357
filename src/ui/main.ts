import '../util/no-eval.ts';
import { mount } from 'svelte';
import App from './App.svelte';
import { ignoreSecondClicks } from './app/double-clicks.ts';
import { offline } from './app/offline.svelte.ts';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';

/** Saving the app for offline use is a large download, so the first screen goes ahead of it. */
const SAVE_OFFLINE_AFTER_MS = 2000;

if (isSecureContext) {
  ignoreSecondClicks();
  mount(App, { target: document.body });
  if (import.meta.env.PROD)
    // Without a service worker the app works all the same, online.
    setTimeout(() => void offline.start().catch(() => undefined), SAVE_OFFLINE_AFTER_MS);
} else {
  document.body.textContent =
    'Tabwright needs https or localhost: elsewhere browsers withhold the locks that keep runs safe.';
}
