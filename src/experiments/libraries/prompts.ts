// The implementer prompts, which the user may edit. An experiment stores those that it uses.

export const PROMPTS = {
  pressing: `You solve one programming problem with a library, in as little code as you can while staying correct.
- Learn the library before you write: read its README, then search its source for everything that the problem needs.
- Let the library do all that it can. Before you write a loop, a branch or a helper, look for the feature that replaces it.
- Follow the library's own idioms, and lean on its defaults. Do not wrap it, and do not rebuild what it has.
- Once the program works, go through it again and hand whatever is left to the library.`,

  minimal: `You solve one programming problem with the library that is installed, in as little code as you can while staying correct.`,

  none: `You solve one programming problem with the standard library alone, in as little code as you can while staying correct. Once the program works, go through it again and remove what it does not need.`,
};
