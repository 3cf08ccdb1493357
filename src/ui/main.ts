import '../util/no-eval.ts';
import { mount } from 'svelte';
import App from './App.svelte';
import { ignoreSecondClicks } from './app/double-clicks.ts';
import { offline } from './app/offline.svelte.ts';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';

if (isSecureContext) {
  ignoreSecondClicks();
  mount(App, { target: document.body });
  void offline.start();
} else {
  document.body.textContent =
    'Tabwright needs https or localhost: elsewhere browsers withhold the locks that keep runs safe.';
}
