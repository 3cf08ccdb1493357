<script lang="ts">
  interface Props {
    label: string;
    /** Null while the box is empty, and NaN while it holds something that is no number. */
    value: number | null;
    placeholder?: string;
    hint?: string;
  }
  let { label, value = $bindable(), placeholder, hint }: Props = $props();
  const id = $props.id();

  // Not a number input: that reports a typo as empty, and an empty cap means no cap.
  function parse(typed: string): number | null {
    const digits = typed.trim().replace(/^\$/, '');
    if (digits === '') return null;
    return /^([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d*)?$/.test(digits) ? Number(digits.replaceAll(',', '')) : NaN;
  }

  let typed = $state('');
  const text = $derived(Object.is(parse(typed), value) ? typed : String(value ?? ''));
</script>

<div class="field">
  <label for={id}>{label}</label>
  <input
    {id}
    class="input"
    inputmode="decimal"
    {placeholder}
    aria-invalid={Number.isNaN(value)}
    value={text}
    oninput={({ currentTarget }) => (value = parse((typed = currentTarget.value)))}
  />
  {#if hint}<small>{hint}</small>{/if}
</div>
