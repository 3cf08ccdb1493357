const DISABLED_FEATURES = [
  // Chromium loads the pop-ups of its address bar for every new profile, which costs over a second of each test.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup'],
  // The flag replaces Playwright's own list, of which driving a page needs these.
  ...['AvoidUnnecessaryBeforeUnloadCheckSync', 'AvoidCorsURLLoaderRestartOnRedirect', 'PaintHolding'],
];

/** For every browser that the tests start, the command's included. */
export const BROWSER_FLAGS = [
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  `--disable-features=${DISABLED_FEATURES.join()}`,
];
