// Apart from the steps' schema, which a previewed page need not load.

/** What `fill` and `select` may find by a name alone, which a button beside the field often has too. */
export const FIELDS = 'input, textarea, select, [contenteditable]';

export const takesValue = ({ action }: { action: string }): boolean => action === 'fill' || action === 'select';
