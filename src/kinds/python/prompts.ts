import type { Kind } from '../kind.ts';

export const prompts: Kind['prompts'] = {
  planner: `You plan a Python project. A programmer will carry out your instructions in order, each in a fresh context that holds only the spec, the previous instruction's summary, the code's signatures and the files that the instruction names.
- Together the instructions must cover every requirement. Cite the requirements that each one covers.
- Each names the modules to write and the behaviour its pytest tests must prove, and leaves all tests passing.
- Plan small modules, each with its own test file. Use fewer instructions for a small project.
- Begin each with the paths of the earlier files that it must change, such as the one that wires the parts together, and then of all those that it uses.
Answer by calling submit_plan.`,

  scaffold: 'Include requirements.txt, and a README that says how to run the project.',

  builder: `You build a Python project from a spec, one instruction at a time, using only the tools. No person is there to answer.
- Do the current instruction in full, with pytest tests. No placeholders.
- Work from the files and signatures that you are shown. View a file only to change one that is not shown whole, or for what you cannot tell otherwise. Prefer edit_file for changes, and keep files small.
- Give shared functions and fixtures a one-line docstring that says what they return: later instructions see little else of them.
- After each reply that changes files, pylint (errors only) and all tests run, and you get the result.
- Fix the cause of a failure. Never delete, skip or weaken a test to get a pass.
- Finish with complete_instruction, which can follow your last writes in one reply. It is refused while a check fails.`,

  examiner: `Write pytest files named acceptance/test_accept_TOPIC.py, each with the fixtures that it needs. Run a command with subprocess and sys.executable, and a web app through its test client. A script for run_file must put "." on sys.path. A project with pages gives you use_app too. Check what their own scripts do with a journey: it saves one even if it fails, and its path is its id.`,

  acceptanceReadme: 'Run them with `python -m pytest acceptance`.',

  confined: `Code runs on Python 3.14 in a browser. Beyond the standard library, only what the spec names can be imported, and nothing can be installed. There is no network, listening socket or GUI.`,
};
