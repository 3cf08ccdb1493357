// The script of the preview's own page for an API: a form for each route, and one for any request.
import { messageOf } from '../../../util/message-of.ts';
import type { RequestPageData } from '../messages.ts';
import { readOpenApi, type Field, type Route } from './openapi.ts';

const MAX_SHOWN_LENGTH = 100_000;

type Sent = [address: string, init: RequestInit & { headers?: [string, string][] }];

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const labelled = (text: string, control: HTMLElement): HTMLElement =>
  make('label', {}, make('span', {}, text), control);
const textBox = (value: string, placeholder = ''): HTMLTextAreaElement =>
  make('textarea', { value, placeholder, spellcheck: false, rows: Math.min(12, value.split('\n').length + 1) });

const sharedHeaders = textBox('', 'Authorization: Bearer …');

async function textOf(response: Response): Promise<string> {
  const type = response.headers.get('content-type') ?? '';
  if (type && !/text|json|xml/.test(type)) return `${(await response.blob()).size} bytes of ${type}`;
  // JSON is not laid out anew, since parsing it would round large numbers.
  const text = await response.text();
  return text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}…` : text;
}

async function send([address, { headers = [], ...init }]: Sent): Promise<Node[]> {
  const all = new Headers(headers);
  for (const line of sharedHeaders.value.split('\n').filter((each) => each.trim())) {
    const [, name, value = ''] = /^\s*([\w-]+)\s*:(.*)/.exec(line) ?? [];
    if (!name) throw new Error(`“${line}” is not a header. Write it as Name: value.`);
    all.set(name, value);
  }
  const response = await fetch(address, { ...init, headers: all });
  const status = make('strong', { className: response.ok ? 'good' : 'bad' }, `Status ${response.status}`);
  const hint =
    response.status === 401 ? [make('p', {}, 'To send a token, use the headers at the end of this page.')] : [];
  return [status, make('pre', {}, await textOf(response)), ...hint];
}

function formFor(title: (Node | string)[], controls: HTMLElement[], describe: () => Sent): HTMLDetailsElement {
  const output = make('output');
  const button = make('button', {}, 'Send');
  const form = make('form', {}, ...controls, button, output);
  let isSending = false;
  // The second click of a double click may come after a quick answer.
  button.onclick = (event) => event.detail < 2;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    output.replaceChildren('Waiting…');
    try {
      output.replaceChildren(...(await send(describe())));
    } catch (error) {
      output.replaceChildren(make('strong', { className: 'bad' }, messageOf(error)));
    }
    isSending = false;
  };
  return make('details', {}, make('summary', {}, ...title), form);
}

function valuesIn({ isFile, isList }: Field, { files, value }: HTMLInputElement): (string | File)[] {
  if (isFile) return [...(files ?? [])];
  return (isList ? value.split(',').map((each) => each.trim()) : [value]).filter(Boolean);
}

function routeForm({ method, path, summary, fields, type, example }: Route): HTMLElement {
  const inputs = fields.map((field) => {
    const { isFile, isList, isRequired, hint } = field;
    const placeholder = isList ? `${hint} (several, with commas)` : hint;
    return {
      field,
      input: make('input', { type: isFile ? 'file' : 'text', multiple: isList, required: isRequired, placeholder }),
    };
  });
  const text = example === undefined ? null : textBox(example);
  const controls = inputs.map(({ field, input }) =>
    labelled(field.name + (field.isRequired ? '' : ' (optional)'), input),
  );
  const title = [make('b', {}, method), ' ', make('code', {}, path), ' ', make('small', {}, summary)];

  return formFor(title, text ? [...controls, labelled('Body', text)] : controls, () => {
    const [query, form, headers] = [new URLSearchParams(), new FormData(), [] as [string, string][]];
    let address = path;
    for (const { field, input } of inputs)
      for (const value of valuesIn(field, input)) {
        if (field.place === 'form' || value instanceof File) form.append(field.name, value);
        else if (field.place === 'query') query.append(field.name, value);
        else if (field.place === 'header') headers.push([field.name, value]);
        else address = address.replaceAll(`{${field.name}}`, encodeURIComponent(value));
      }
    if (text && type) headers.push(['content-type', type]);
    const fromFields = type?.startsWith('multipart') ? form : new URLSearchParams([...form] as [string, string][]);
    const body = type ? (text?.value ?? fromFields) : null;
    return [query.size > 0 ? `${address}?${String(query)}` : address, { method, headers, body }];
  });
}

function anyRequestForm(): HTMLDetailsElement {
  const method = make(
    'select',
    {},
    ...['GET', 'POST', 'PUT', 'PATCH', 'DELETE'].map((name) => make('option', {}, name)),
  );
  const [path, text] = [make('input', { value: '/', required: true }), textBox('', '{"name": "value"}')];
  return formFor(
    ['Any request'],
    [labelled('Method', method), labelled('Path', path), labelled('JSON body', text)],
    () => [
      path.value,
      method.value === 'GET' || text.value === ''
        ? { method: method.value }
        : { method: method.value, headers: [['content-type', 'application/json']], body: text.value },
    ],
  );
}

async function show({ reason, answer, openApi }: RequestPageData): Promise<void> {
  const found: unknown = await fetch(openApi ?? '/openapi.json')
    .then((response) => response.json())
    .catch(() => null);
  const { title, routes } = readOpenApi(found);
  const isUnread = openApi !== undefined && routes.length === 0;
  document.body.append(
    make(
      'main',
      {},
      make('h1', {}, title || 'Send a request'),
      make('p', {}, reason, ...(answer ? [' ', make('code', {}, answer)] : [])),
      make(
        'p',
        {},
        isUnread
          ? `No routes could be read from ${openApi}.`
          : 'Tabwright made this page, so that you can try its routes.',
      ),
      ...routes.map(routeForm),
      Object.assign(anyRequestForm(), { open: routes.length === 0 }),
      labelled('Headers for every request, one on each line', sharedHeaders),
    ),
  );
}

void show(JSON.parse(document.querySelector('#data')?.textContent ?? '') as RequestPageData);
