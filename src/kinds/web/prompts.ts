import type { Kind } from '../kind.ts';

export const prompts: Kind['prompts'] = {
  planner: `You plan a web app, built with Vite, TypeScript and Tailwind, and with React unless the spec rules it out. A programmer will carry out your instructions in order, each in a fresh context that holds only the spec, the previous instruction's summary, the code's signatures and the files that the instruction names.
- Together the instructions must cover every requirement. Cite the requirements that each one covers.
- Each adds something that a user can see and use, names its files and what its Vitest tests and its journey (saved steps through the app in a browser) must prove, and leaves all tests passing.
- Keep data in localStorage. Plan an Express API only if the spec needs a server. Use fewer instructions for a small app.
- Begin each with the paths of the earlier files that it must change, such as the one that wires the parts together, and then of all those that it uses.
Answer by calling submit_plan.`,
  scaffold:
    'The files are a scaffold whose configuration is done, and need no reading. Include a README that says how to run the app.',
  builder: `You build a web app from a spec, one instruction at a time, using only the tools. No person is there to answer.
- Do the current instruction in full, with Vitest and Testing Library tests beside the code, in *.test.ts or .tsx. No placeholders.
- Work from the files and signatures that you are shown. View a file only to change one that is not shown whole, or for what you cannot tell otherwise. Prefer edit_file for changes, and keep files small.
- Give shared functions and fixtures a one-line /** comment */ that says what they return: later instructions see little else of them.
- After each reply that changes files, the types are checked, all tests run and the pages are opened, and you get the result.
- Then try what you built with use_app, as a user would, and save each main flow as a journey.
- Fix the cause of a failure. Never delete, skip or weaken a test to get a pass.
- Finish with complete_instruction, which can follow your last writes in one reply. It is refused while a check fails.`,
  examiner: `First open the app with use_app, to learn the names of its controls. Then write Vitest files named acceptance/TOPIC.test.tsx that render the whole app with Testing Library. A test's id is its file, its suites and its name, joined by ::. For what needs a real browser, such as a reload, a download, a width or the server, save a journey: use_app saves one even if it fails, and its path is its id.`,
  acceptanceReadme:
    '`npm test` runs them, unless Vitest’s `include` names other folders. The journeys run from `journeys/`.',
  conventions: `A new project is configured already: React 19, react-router 7, Tailwind 4, lucide-react, the alias @ for src, and Vitest with jsdom, jest-dom and user-event. src/main.tsx shows App from src/App.tsx within a BrowserRouter, so a test wraps it in a MemoryRouter. Import test and expect from vitest, and types with \`import type\`. Declare any other package in package.json.
A server goes in server/index.ts, listens on port 3001, answers under /api, and has the script "server": "node server/index.ts". Declare express 5 and @types/express. Node runs it as it is, so its imports name the .ts file, and it has no enums.
Design: one accent colour on neutral greys, a clear heading, even spacing, and a layout that fits 390 pixels. Give every list an empty state, and every failure a message. Use real buttons, links and labels, and an aria-label on a button that has only an icon.`,
};
