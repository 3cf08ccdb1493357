<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { CSV_FILE, EXPORTS } from '../../../experiments/results/exports.ts';
  import { RESULT_FILE, type LdbResult } from '../../../experiments/results/ldb-result.ts';
  import { STRICT_FILE } from '../../../experiments/results/strict-result.ts';
  import { download } from '../../parts/download.ts';

  const { result }: { result: LdbResult } = $props();
</script>

<button class="button" onclick={() => download(RESULT_FILE, EXPORTS[RESULT_FILE](result))}>
  <Download />
  {RESULT_FILE}
</button>
<button
  class="button"
  title="The result with only the keys that LibraryDesignBench’s own tools accept"
  onclick={() => download(STRICT_FILE, EXPORTS[STRICT_FILE](result))}
>
  <Download /> Strict JSON
</button>
<button class="button" onclick={() => download(CSV_FILE, EXPORTS[CSV_FILE](result))}><Download /> CSV</button>
