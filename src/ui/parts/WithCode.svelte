<!-- Plain text, in which what stands between backticks is shown as code. -->
<script lang="ts">
  const { text }: { text: string } = $props();
</script>

{#each text.split(/`([^`\n]+)`/) as part, index (index)}{#if index % 2}<code>{part}</code>{:else}{part}{/if}{/each}
