<script lang="ts">
  import { messageOf } from '../../util/message-of.ts';

  const { title, error }: { title: string; error: unknown } = $props();
</script>

<div class="empty" role="alert">
  <h2 class="bad">{title}</h2>
  <p>{messageOf(error)}</p>
  <div class="row">
    <button class="button" onclick={() => location.reload()}>Reload</button>
    <a class="button" href="#/runs">Your runs</a>
  </div>
</div>
