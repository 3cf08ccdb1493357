// Monaco with its editing features and syntax colours, but none of its language servers.
import { editor, languages } from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/register.all';
import 'monaco-editor/languages/definitions/register.all';

export { editor, MarkerSeverity, Range } from 'monaco-editor/editor';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

/** Replaces the base theme's colours whose contrast is under 4.5 to 1. */
const recoloured = (tokensByColour: Record<string, string[]>): editor.ITokenThemeRule[] =>
  Object.entries(tokensByColour).flatMap(([foreground, tokens]) => tokens.map((token) => ({ token, foreground })));

// The colours follow tokens.css: Monaco cannot read CSS variables.
editor.defineTheme('light', {
  base: 'vs',
  inherit: true,
  rules: recoloured({
    '#c00000': ['attribute.name', 'metatag.content.html', 'string.sql'],
    '#59616f': ['annotation', 'metatag.html', 'metatag.xml', 'operator.sql'],
    '#07744c': ['number', 'attribute.value.number', 'attribute.value.unit'],
    '#006f6f': ['type'],
    '#3f6499': ['tag.id.pug', 'tag.class.pug'],
  }),
  colors: {
    'editor.background': '#ffffff',
    'editor.lineHighlightBackground': '#f6f7f9',
    'editorLineNumber.foreground': '#59616f',
    'editorLineNumber.dimmedForeground': '#59616f',
    'editor.placeholder.foreground': '#59616f',
  },
});
editor.defineTheme('dark', {
  base: 'vs-dark',
  inherit: true,
  rules: recoloured({
    '#7fae6b': ['comment'],
    '#6cb0e6': ['keyword'],
    '#f58080': ['invalid', 'annotation', 'string.sql'],
    '#9ba3b2': ['delimiter.html', 'delimiter.xml', 'operator.sql'],
    '#8aa4e6': ['variable.predefined', 'tag.id.pug', 'tag.class.pug'],
    '#d086b2': ['regexp'],
  }),
  colors: {
    'editor.background': '#1b1e25',
    'editor.lineHighlightBackground': '#22262e',
    'editorLineNumber.foreground': '#9ba3b2',
    'editorLineNumber.dimmedForeground': '#9ba3b2',
    'editor.placeholder.foreground': '#9ba3b2',
    'diffEditor.insertedLineBackground': '#2ea04318',
    'diffEditor.insertedTextBackground': '#2ea04314',
    'diffEditor.removedLineBackground': '#f851491c',
    'diffEditor.removedTextBackground': '#f8514918',
  },
});

export const OPTIONS: editor.IEditorOptions = {
  automaticLayout: true,
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  fontFamily: getComputedStyle(document.documentElement).getPropertyValue('--mono'),
  fontSize: 13,
  lineHeight: 20,
  padding: { top: 8, bottom: 8 },
  scrollBeyondLastLine: false,
  fixedOverflowWidgets: true,
  renderValidationDecorations: 'on',
  unusualLineTerminators: 'off',
};

/** Tab indents only once the user works in the editor. Passing through it, or after Escape, Tab moves the focus. */
export function createEditor(
  element: HTMLElement,
  options: editor.IStandaloneEditorConstructionOptions,
): editor.IStandaloneCodeEditor {
  const view = editor.create(element, { ...OPTIONS, ...options, tabFocusMode: true });
  const letTabLeave = (tabFocusMode: boolean): void => {
    view.updateOptions({ tabFocusMode });
  };
  view.onMouseDown(() => {
    letTabLeave(false);
  });
  view.onDidBlurEditorText(() => {
    letTabLeave(true);
  });
  view.onKeyDown(({ browserEvent: { key } }) => {
    if (key !== 'Tab' && key !== 'Shift') letTabLeave(key === 'Escape');
  });
  return view;
}

export function languageOf(path: string): string {
  const extension = path.slice(path.lastIndexOf('.')).toLowerCase();
  const lookalike = { '.json': 'javascript', '.toml': 'ini', '.cfg': 'ini' }[extension];
  return (
    lookalike ?? languages.getLanguages().find(({ extensions }) => extensions?.includes(extension))?.id ?? 'plaintext'
  );
}
