<!-- Picks files, or a whole folder. -->
<script lang="ts">
  interface Props {
    text: string;
    /** Names the input, which stays hidden. */
    label: string;
    folder?: boolean;
    accept?: string;
    multiple?: boolean;
    disabled?: boolean;
    look?: 'button' | 'chip';
    onchosen: (event: Event) => Promise<unknown>;
  }
  const { text, label, folder = false, accept, multiple, disabled, look = 'button', onchosen }: Props = $props();
  let input: HTMLInputElement;

  async function onchange(event: Event): Promise<void> {
    const changed = input;
    // Emptied, so that the same choice can be made again.
    await onchosen(event).finally(() => (changed.value = ''));
  }
</script>

<input
  bind:this={input}
  type="file"
  hidden
  webkitdirectory={folder}
  {accept}
  {multiple}
  aria-label={label}
  {onchange}
/>
<button type="button" class={look} {disabled} onclick={() => input.click()}>{text}</button>
