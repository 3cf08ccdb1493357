<script lang="ts">
  const { drafts }: { drafts: { isTooLarge: boolean }[] } = $props();
</script>

{#if drafts.some(({ isTooLarge }) => isTooLarge)}
  <p class="note" role="status">This is too large for the browser to keep, so give it again after a reload.</p>
{/if}
