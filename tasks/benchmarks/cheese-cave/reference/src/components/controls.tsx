import { useId, type ReactElement } from 'react';

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

/** Disabled when it has nothing to call. */
export function Button({ label, onClick }: { label: string; onClick: (() => unknown) | undefined }): ReactElement {
  return (
    <button
      className="rounded bg-amber-800 px-3 py-1 text-white disabled:opacity-40"
      disabled={!onClick}
      onClick={onClick}
    >
      {label}
    </button>
  );
}

export function TextField({ label, value, onChange }: FieldProps<string>): ReactElement {
  return (
    <label className="flex flex-col">
      {label}
      <input className="rounded border p-1" value={value} onChange={(event) => onChange(event.target.value)} />
    </label>
  );
}

export function Select<Value extends string>(props: FieldProps<Value> & { options: readonly Value[] }): ReactElement {
  const { label, value, options, onChange } = props;
  const id = useId();
  return (
    <div className="flex flex-col">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        className="rounded border p-1"
        value={value}
        onChange={({ target }) => onChange(options.find((option) => option === target.value) ?? value)}
      >
        {options.map((option) => (
          <option key={option} value={option}>
            {option}
          </option>
        ))}
      </select>
    </div>
  );
}
