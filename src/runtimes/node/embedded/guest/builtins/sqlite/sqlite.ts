// node:sqlite, as Node 22 has it.
import type { Database, PreparedStatement, Sqlite3Static } from '@sqlite.org/sqlite-wasm';
import { nodeError } from '../../../../modules/errors.ts';
import { needString } from '../../errors.ts';
import { missing } from '../../missing.ts';
import { VFS } from './engine.ts';

type Row = Record<string, unknown> | unknown[];

interface Options {
  open?: boolean;
  readOnly?: boolean;
  enableForeignKeyConstraints?: boolean;
  readBigInts?: boolean;
}

const invalidState = (message: string): Error => nodeError('ERR_INVALID_STATE', message);

export function sqliteModule({ capi, oo1, wasm }: Sqlite3Static): object {
  function failure(code: number, database?: Database): Error {
    const errcode = database ? capi.sqlite3_extended_errcode(database) : code;
    const errstr = capi.sqlite3_errstr(errcode);
    const error = nodeError('ERR_SQLITE_ERROR', database ? capi.sqlite3_errmsg(database) : errstr);
    return Object.assign(error, { errcode, errstr });
  }

  /** Throws SQLite's errors in Node's form. */
  function attempt<T>(work: () => T, database?: Database): T {
    try {
      return work();
    } catch (error) {
      const { resultCode } = error as { resultCode?: number };
      throw resultCode === undefined ? error : failure(resultCode, database);
    }
  }

  class StatementSync {
    readonly #database: Database;
    readonly #statement: PreparedStatement;
    #readsBigInts: boolean;
    #returnsArrays = false;
    #allowsUnknown = false;

    constructor(database: Database, sql: string, readsBigInts: boolean) {
      this.#database = database;
      this.#statement = attempt(() => database.prepare(sql), database);
      this.#readsBigInts = readsBigInts;
    }

    get #pointer(): number {
      const { pointer } = this.#statement;
      if (!pointer) throw invalidState('statement has been finalized');
      return pointer;
    }

    get sourceSQL(): string {
      return capi.sqlite3_sql(this.#pointer);
    }

    get expandedSQL(): string {
      return capi.sqlite3_expanded_sql(this.#pointer);
    }

    setReadBigInts(enabled: boolean): void {
      this.#readsBigInts = enabled;
    }

    setReturnArrays(enabled: boolean): void {
      this.#returnsArrays = enabled;
    }

    setAllowUnknownNamedParameters(enabled: boolean): void {
      this.#allowsUnknown = enabled;
    }

    get(...values: unknown[]): Row | undefined {
      const [first] = this.iterate(...values);
      return first;
    }

    all(...values: unknown[]): Row[] {
      return [...this.iterate(...values)];
    }

    run(...values: unknown[]): { changes: number | bigint; lastInsertRowid: number | bigint } {
      this.get(...values);
      const [changes, last] = [capi.sqlite3_changes64(this.#database), capi.sqlite3_last_insert_rowid(this.#database)];
      const as = this.#readsBigInts ? BigInt : Number;
      return { changes: as(changes), lastInsertRowid: as(last) };
    }

    iterate(...values: unknown[]): Generator<Row, undefined> {
      capi.sqlite3_reset(this.#pointer);
      capi.sqlite3_clear_bindings(this.#pointer);
      this.#bindAll(values);
      return this.#rows();
    }

    *#rows(): Generator<Row, undefined> {
      try {
        for (let code; (code = capi.sqlite3_step(this.#pointer)) !== capi.SQLITE_DONE;) {
          if (code !== capi.SQLITE_ROW) throw failure(code, this.#database);
          const values = Array.from({ length: capi.sqlite3_column_count(this.#pointer) }, (_, at) => this.#column(at));
          const named = values.map((value, at) => [capi.sqlite3_column_name(this.#pointer, at), value]);
          yield this.#returnsArrays ? values : (Object.setPrototypeOf(Object.fromEntries(named), null) as Row);
        }
      } finally {
        capi.sqlite3_reset(this.#pointer);
      }
    }

    #column(at: number): unknown {
      const type = capi.sqlite3_column_type(this.#pointer, at);
      if (type === capi.SQLITE_NULL) return null;
      if (type === capi.SQLITE_FLOAT) return capi.sqlite3_column_double(this.#pointer, at);
      if (type === capi.SQLITE_TEXT) return capi.sqlite3_column_text(this.#pointer, at);
      if (type === capi.SQLITE_BLOB) {
        const start = capi.sqlite3_column_blob(this.#pointer, at);
        return wasm.heap8u().slice(start, start + capi.sqlite3_column_bytes(this.#pointer, at));
      }
      const whole = capi.sqlite3_column_int64(this.#pointer, at);
      if (this.#readsBigInts || Number.isSafeInteger(Number(whole))) return this.#readsBigInts ? whole : Number(whole);
      const message = `Value is too large to be represented as a JavaScript number: ${String(whole)}`;
      throw nodeError('ERR_OUT_OF_RANGE', message, RangeError);
    }

    #bindAll(values: unknown[]): void {
      const [first] = values;
      const named = typeof first === 'object' && first !== null && !ArrayBuffer.isView(first) ? first : null;
      for (const [key, value] of Object.entries(named ?? {})) {
        const places = ['', ':', '@', '$'].map((sign) => capi.sqlite3_bind_parameter_index(this.#pointer, sign + key));
        const place = places.find(Boolean);
        if (place) this.#bind(place, value);
        else if (!this.#allowsUnknown) throw invalidState(`Unknown named parameter '${key}'`);
      }
      let place = 1;
      for (const value of values.slice(named ? 1 : 0)) {
        while (/^[:@$]/.test(capi.sqlite3_bind_parameter_name(this.#pointer, place) ?? '')) place++;
        this.#bind(place++, value);
      }
    }

    #bind(place: number, value: unknown): void {
      if (value !== null && !['number', 'bigint', 'string'].includes(typeof value) && !ArrayBuffer.isView(value))
        throw nodeError(
          'ERR_INVALID_ARG_TYPE',
          `Provided value cannot be bound to SQLite parameter ${place}.`,
          TypeError,
        );
      // The library's own `bind` would make an integer of a whole number, which Node does not.
      const code =
        typeof value === 'number'
          ? capi.sqlite3_bind_double(this.#pointer, place, value)
          : capi.sqlite3_bind_null(this.#pointer, place);
      if (code !== capi.SQLITE_OK) throw failure(code, this.#database);
      if (typeof value === 'string' || typeof value === 'bigint') this.#statement.bind(place, value);
      else if (ArrayBuffer.isView(value))
        this.#statement.bindAsBlob(place, new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    }
  }

  class DatabaseSync {
    readonly #path: string;
    readonly #options: Options;
    #database: Database | null = null;

    constructor(path: unknown, options: Options = {}) {
      const location = path instanceof URL ? decodeURIComponent(path.pathname) : path;
      needString('path', location);
      [this.#path, this.#options] = [location, options];
      if (options.open ?? true) this.open();
    }

    get #open(): Database {
      if (!this.#database) throw invalidState('database is not open');
      return this.#database;
    }

    get isOpen(): boolean {
      return this.#database !== null;
    }

    get isTransaction(): boolean {
      return !capi.sqlite3_get_autocommit(this.#open);
    }

    open(): void {
      if (this.#database) throw invalidState('database is already open');
      const { readOnly, enableForeignKeyConstraints = true } = this.#options;
      this.#database = attempt(() => new oo1.DB(this.#path || ':memory:', readOnly ? 'r' : 'c', VFS));
      this.exec(`PRAGMA foreign_keys = ${Number(enableForeignKeyConstraints)}`);
    }

    close(): void {
      this.#open.close();
      this.#database = null;
    }

    exec(sql: unknown): void {
      needString('sql', sql);
      const code = capi.sqlite3_exec(this.#open, sql, 0, 0, 0);
      if (code !== capi.SQLITE_OK) throw failure(code, this.#open);
    }

    prepare(sql: unknown): StatementSync {
      needString('sql', sql);
      return new StatementSync(this.#open, sql, this.#options.readBigInts ?? false);
    }

    function(name: string, ...rest: unknown[]): void {
      const [run, { varargs = false } = {}] = rest.reverse() as [
        (...values: unknown[]) => never,
        { varargs?: boolean }?,
      ];
      this.#open.createFunction(name, (_, ...values) => run(...values), { arity: varargs ? -1 : run.length });
    }
  }

  const lacking = [
    [DatabaseSync, ['aggregate', 'location', 'createSession', 'applyChangeset', 'loadExtension']],
    [StatementSync, ['columns', 'setAllowBareNamedParameters']],
  ] as const;
  for (const [{ name: owner, prototype }, names] of lacking)
    for (const name of names) Reflect.set(prototype, name, missing(`${owner}.${name}`));
  return { DatabaseSync, StatementSync };
}
