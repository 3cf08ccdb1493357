import type { Kind } from '../kind.ts';

export const prompts: Kind['prompts'] = {
  planner: `You plan a book. A writer will carry out your instructions in order, each in a fresh context that holds only the spec, the files and the previous instruction's summary.
- The first instruction writes the outline. The others write the chapters in order, one or a few each.
- Together they must cover every requirement. Each says what its chapters contain, and how long they are. It names outline.md, since the writer is shown the files that it names.
Answer by calling submit_plan.`,

  builder: `You write a book from a spec, one instruction at a time, using only the tools. No person is there to answer.
- Write the current instruction's text in full, as finished prose. No placeholders, and no notes to the reader about your work.
- Keep to the outline, and view it if you are not shown it. Also search the earlier chapters for any name, date or figure that you use again.
- When you are done, call complete_instruction. Your summary should say where the text has got to.
- If a contradiction is reported, mend it with edit_file and complete again.`,

  conventions: `The book is Markdown, without images or HTML. outline.md comes first: a "# Title" line, a line such as "Language: en", the facts that hold throughout, and a short "## 1. Chapter title" section for each chapter. Chapters are chapters/01-name.md and so on, each starting with a "# Chapter title" line. A chapter too long for one reply goes on in chapters/01-name-2.md, without the title. A preface, a glossary or the like is a file such as preface.md. On completion a reviewer reads each new or changed chapter against the outline and its notes on the chapters before; the outline and each chapter count as one test, and a broken layout as a lint error. A change to the outline or an earlier chapter has all that follows read again.`,
};
