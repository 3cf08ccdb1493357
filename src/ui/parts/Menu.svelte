<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { DropdownMenu } from 'bits-ui';

  /** A false item is left out. */
  const { label, items }: { label: string; items: ({ text: string; run: () => unknown } | false)[] } = $props();
  const shown = $derived(items.filter((item) => item !== false));
</script>

{#if shown.length > 0}
  <DropdownMenu.Root>
    <DropdownMenu.Trigger class="icon-button" aria-label={label}><Ellipsis /></DropdownMenu.Trigger>
    <DropdownMenu.Portal>
      <DropdownMenu.Content class="menu" align="end" sideOffset={4} preventScroll={false}>
        {#each shown as { text, run } (text)}
          <DropdownMenu.Item onSelect={run}>{text}</DropdownMenu.Item>
        {/each}
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  </DropdownMenu.Root>
{/if}
