/** Sent by `tabwright serve` and by the header files, and added by the service worker where a host sends none. */
export const HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'credentialless',
  // The rest of the policy is in each page, since sandbox.html needs another than index.html.
  'Content-Security-Policy': "frame-ancestors 'self'",
  'X-Content-Type-Options': 'nosniff',
};
