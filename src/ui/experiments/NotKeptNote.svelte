<script lang="ts">
  const { drafts }: { drafts: { whyNotKept: string | null }[] } = $props();
  const reason = $derived(drafts.find(({ whyNotKept }) => whyNotKept)?.whyNotKept);
</script>

{#if reason}<p class="note" role="status">{reason} You will need to give it again after a reload.</p>{/if}
