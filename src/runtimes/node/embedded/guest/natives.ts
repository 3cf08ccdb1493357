// The worker's own facilities, taken before they are hidden from the project or replaced by its mocks.
export const native = {
  setTimeout: setTimeout.bind(globalThis),
  clearTimeout: clearTimeout.bind(globalThis),
  queueMicrotask: queueMicrotask.bind(globalThis),
  addEventListener: addEventListener.bind(globalThis),
  now: performance.now.bind(performance),
  getRandomValues: crypto.getRandomValues.bind(crypto),
  Date,
  Worker,
};
