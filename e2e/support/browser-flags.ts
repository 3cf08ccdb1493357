export const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost';

const DISABLED_FEATURES = [
  // Chromium loads the pop-ups of its address bar for every new profile, which costs over a second of each test.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup'],
  // The flag replaces Playwright's own list, of which driving a page needs these.
  ...['AvoidUnnecessaryBeforeUnloadCheckSync', 'AvoidCorsURLLoaderRestartOnRedirect', 'PaintHolding'],
];

/** For every browser that the tests start, the command's included. */
export const browserFlags = (v8 = '') => [
  LOOPBACK_ONLY,
  `--disable-features=${DISABLED_FEATURES.join()}`,
  // A page lives for seconds here, so optimising WebAssembly pays only where it is very hot.
  `--js-flags=--wasm-tiering-budget=100000000 ${v8}`,
];
