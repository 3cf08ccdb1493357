<script lang="ts">
  import { spentOf } from '../../run/cost.ts';
  import { plural } from '../../util/plural.ts';
  import { hasEstimatedTokens } from '../gallery/recordings.ts';
  import { formatTokens } from '../parts/format.ts';
  import { formatDollars } from '../../util/format-dollars.ts';
  import { modelOf } from '../../run/state.ts';
  import { getRun } from './run-view.svelte.ts';

  const run = getRun();
  const model = $derived(modelOf(run.state));
  const { settings, totals } = $derived(run.state);

  const cost = $derived.by(() => {
    const cap = settings.maxCost === null ? '' : ` of ${formatDollars(settings.maxCost)}`;
    if (totals.guessed) return `up to ${formatDollars(spentOf(totals))}${cap}, by a guess`;
    if (totals.unpricedCalls === 0 && (settings.model.price || totals.calls > 0))
      return formatDollars(totals.cost) + cap;
    const calls =
      settings.maxCalls === null
        ? plural(totals.unpricedCalls, 'call')
        : `${totals.unpricedCalls} of ${settings.maxCalls} calls`;
    return totals.cost > 0 ? `over ${formatDollars(totals.cost)}${cap}` : `unknown, ${calls}`;
  });
</script>

<dl class="row wrap">
  <div class="model">
    <dt>Model</dt>
    <dd class="clipped" title={model.baseUrl}>{model.model}</dd>
  </div>
  <div class="tokens">
    <dt>Tokens{hasEstimatedTokens(settings.model) ? ', estimated' : ''}</dt>
    <dd data-testid="tokens">{formatTokens(run.summary.usage)}</dd>
  </div>
  <div>
    <dt>Cost</dt>
    <dd data-testid="cost">{cost}</dd>
  </div>
</dl>

<style>
  dl {
    gap: 4px 20px;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    line-height: 1.3;
  }

  /* Where the header needs two rows, these take the second. */
  @media (width < 1280px) {
    dl {
      order: 1;
      width: 100%;
    }
  }

  /* The report has them too. */
  @media (width < 480px) {
    .tokens {
      display: none;
    }
  }

  dt {
    color: var(--muted);
    font-size: 11px;
  }

  .model {
    max-width: 150px;
  }
</style>
