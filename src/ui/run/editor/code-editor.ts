import pLimit from 'p-limit';
import { testsWith, type CheckReport, type LintError } from '../../../run/check.ts';
import { describeMutant, type Mutant } from '../../../run/mutants.ts';
import { createEditor, editor, languageOf, MarkerSeverity, Range } from './monaco.ts';

const SAVE_AFTER_MS = 700;
const MAX_OPEN_FILES = 30;

interface OpenFile {
  model: editor.ITextModel;
  /** The text that the edits began from. Monaco's own copy may differ in its line ends. */
  text: string;
  view: editor.ICodeEditorViewState | null;
  /** Edits that the run does not have yet. They are never overwritten. */
  isDirty: boolean;
}

export interface EditorHooks {
  /** `base` is the text that was edited. Resolves to what was stored, which may hold the model's changes too, or to null. */
  save(path: string, text: string, base: string): Promise<string | null>;
  onEdit(path: string): void;
}

/** Monaco, with one text model, undo history and scroll position for each file. */
export class CodeEditor {
  readonly #editor: editor.IStandaloneCodeEditor;
  readonly #files = new Map<string, OpenFile>();
  #path: string | null = null;
  #isApplying = false;
  readonly #inTurn = pLimit(1);
  #saveTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    element: HTMLElement,
    private readonly hooks: EditorHooks,
  ) {
    this.#editor = createEditor(element, {
      model: null,
      ariaLabel: 'File editor. Press Escape, then Tab, to leave it.',
    });
    this.#editor.onDidBlurEditorText(() => void this.save());
    this.#editor.onDidChangeModelContent(() => {
      const file = this.#current();
      if (this.#isApplying || !file || this.#path === null) return;
      file.isDirty = true;
      hooks.onEdit(this.#path);
      clearTimeout(this.#saveTimer);
      this.#saveTimer = setTimeout(() => void this.save(), SAVE_AFTER_MS);
    });
  }

  get hasUnsavedEdits(): boolean {
    return [...this.#files.values()].some((file) => file.isDirty);
  }

  show(path: string, text: string, { isStreaming, readOnly }: { isStreaming: boolean; readOnly: boolean }): void {
    const file = this.#switchTo(path, text);
    this.#editor.updateOptions({ readOnly: readOnly && !file.isDirty });
    if (file.isDirty || file.text === text) return;
    if (isStreaming && text.startsWith(file.text) && !text.includes('\r')) {
      const range = Range.fromPositions(file.model.getFullModelRange().getEndPosition());
      this.#isApplying = true;
      file.model.applyEdits([{ range, text: text.slice(file.text.length) }]);
      this.#isApplying = false;
      file.text = text;
    } else this.#replace(file, text);
    if (isStreaming) this.#editor.revealLine(file.model.getLineCount(), editor.ScrollType.Immediate);
  }

  /** Underlines the open file's lint errors, failing lines, and planted faults that no test caught. */
  mark(check: CheckReport | null, survivors: readonly Mutant[]): void {
    const model = this.#current()?.model;
    if (!model) return;
    const here = ({ path, line }: { path: string | null; line: number | null }): boolean =>
      path === this.#path && line !== null && line >= 1 && line <= model.getLineCount();
    const marker = (line: number, message: string, source: string): editor.IMarkerData => ({
      severity: MarkerSeverity.Error,
      message,
      source,
      startLineNumber: line,
      endLineNumber: line,
      startColumn: model.getLineFirstNonWhitespaceColumn(line),
      endColumn: model.getLineMaxColumn(line),
    });
    const lintMarker = ({ line, column, endLine, endColumn, message, code }: LintError): editor.IMarkerData => ({
      ...marker(line, message, code),
      ...(endLine === line && endColumn !== null && { startColumn: column, endColumn }),
    });
    const failures = testsWith(check, 'failed').filter(here);
    editor.setModelMarkers(model, 'check', [
      ...(check?.lint ?? []).filter(here).map(lintMarker),
      ...(check?.lintNotes ?? []).filter(here).map((note) => ({ ...lintMarker(note), severity: MarkerSeverity.Info })),
      ...failures.map(({ line, message, id }) => marker(line ?? 1, message ?? 'Failed', id)),
      ...survivors.filter(here).map((mutant) => {
        const words = `No test failed when ${describeMutant(mutant, model.getValue(editor.EndOfLinePreference.LF))}.`;
        return { ...marker(mutant.line, words, 'planted fault'), severity: MarkerSeverity.Warning };
      }),
    ]);
  }

  goTo(line: number): void {
    this.#editor.setPosition({ lineNumber: line, column: 1 });
    this.#editor.revealLineInCenter(line, editor.ScrollType.Immediate);
    this.#editor.focus();
  }

  /** Saves take turns, since each begins from the text that the one before has stored. */
  async save(): Promise<void> {
    clearTimeout(this.#saveTimer);
    const edited = [...this.#files].filter(([, file]) => file.isDirty);
    await Promise.all(
      edited.map(([path, file]) => {
        const [version, text] = [file.model.getVersionId(), file.model.getValue(undefined, true)];
        return this.#inTurn(async () => {
          const stored = file.isDirty ? await this.hooks.save(path, text, file.text) : null;
          if (stored === null) return;
          file.text = text;
          file.isDirty = !file.model.isDisposed() && file.model.getVersionId() !== version;
          if (stored !== text && !file.isDirty && !file.model.isDisposed()) this.#replace(file, stored);
        });
      }),
    );
  }

  #replace(file: OpenFile, text: string): void {
    const view = this.#editor.saveViewState();
    this.#isApplying = true;
    file.model.setValue(text);
    this.#isApplying = false;
    file.text = text;
    this.#editor.restoreViewState(view);
  }

  dispose(): void {
    void this.save();
    this.#editor.dispose();
    for (const { model } of this.#files.values()) model.dispose();
  }

  #current(): OpenFile | undefined {
    return this.#path === null ? undefined : this.#files.get(this.#path);
  }

  #switchTo(path: string, text: string): OpenFile {
    const left = this.#current();
    if (left && path === this.#path) return left;
    if (left) left.view = this.#editor.saveViewState();
    const file = this.#files.get(path) ?? {
      model: editor.createModel(text, languageOf(path)),
      text,
      view: null,
      isDirty: false,
    };
    this.#files.delete(path);
    this.#files.set(path, file);
    this.#path = path;
    this.#editor.setModel(file.model);
    // In prose a line is a paragraph.
    this.#editor.updateOptions({ wordWrap: /\.(md|txt)$/i.test(path) ? 'on' : 'off' });
    this.#editor.restoreViewState(file.view);

    const [oldest] = this.#files;
    if (oldest && this.#files.size > MAX_OPEN_FILES && !oldest[1].isDirty) {
      oldest[1].model.dispose();
      this.#files.delete(oldest[0]);
    }
    return file;
  }
}
