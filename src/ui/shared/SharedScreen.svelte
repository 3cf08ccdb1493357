<script lang="ts">
  import type { RunBundle } from '../../run/bundle.ts';
  import type { EventOf } from '../../run/events.ts';
  import { Journal } from '../../engine/journal.ts';
  import { readLink } from '../../sharing/link.ts';
  import { readGist, readUrl } from '../../sharing/remote.ts';
  import { loadEngine } from '../app/lazy.ts';
  import Failure from '../parts/Failure.svelte';
  import Waiting from '../parts/Waiting.svelte';
  import { RunView } from '../run/run-view.svelte.ts';
  import Workspace from '../run/Workspace.svelte';
  import SharedSpec from './SharedSpec.svelte';

  const READERS: Record<string, (value: string) => Promise<RunBundle>> = {
    run: readLink,
    url: readUrl,
    gist: readGist,
  };

  const { argument }: { argument: string } = $props();

  async function open(fragment: string): Promise<RunView | EventOf<'started'>> {
    const split = fragment.indexOf('=');
    const bundle = await (READERS[fragment.slice(0, split)] ?? readLink)(fragment.slice(split + 1));
    const [first, second] = bundle.events;
    const journal = Journal.unstored(bundle);
    if (first?.type === 'started' && !second) return first;
    const session = (await loadEngine()).readOnly(journal);
    return new RunView(session, { title: bundle.title, received: { verified: null }, isStored: false });
  }
</script>

{#await open(argument)}
  <main class="page"><Waiting text="Opening the shared run…" /></main>
{:then opened}
  {#if opened instanceof RunView}<Workspace run={opened} />{:else}<SharedSpec started={opened} />{/if}
{:catch error}
  <main class="page"><Failure title="This link cannot be opened" {error} /></main>
{/await}
