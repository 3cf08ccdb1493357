<script lang="ts">
  import { experimentHref } from '../app/hrefs.ts';

  const { experiment }: { experiment: string } = $props();
</script>

<div class="banner note row wrap" role="status">
  <p class="grow">
    This run is part of an experiment, so it cannot be steered. Fork it to go on outside the experiment.
  </p>
  <a class="button" href={experimentHref(experiment)}>Open the experiment</a>
</div>
