<script lang="ts">
  import { containerUse } from '../app/container-use.svelte.ts';
  import { getRun } from './run-view.svelte.ts';

  const run = getRun();
  let isDismissed = $state(false);
</script>

{#if !isDismissed && containerUse.isWanted(run.runtimeChoice) && containerUse.status.state === 'failed'}
  <div class="banner note row" role="status" data-testid="fall-back">
    <p class="grow">
      This project runs in the embedded Node runtime, since {containerUse.status.reason}. It has no network or terminal.
      {#if containerUse.status.detail}<a href="#/settings">Settings has the details.</a>{/if}
    </p>
    <button class="button" onclick={() => (isDismissed = true)}>Dismiss</button>
  </div>
{/if}
