<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';

  const { text }: { text: string } = $props();
</script>

<div class="empty" role="status">
  <LoaderCircle class="spin" />
  <p>{text}</p>
</div>
