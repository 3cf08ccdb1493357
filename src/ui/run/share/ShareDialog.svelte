<script lang="ts">
  import { messageOf } from '../../../util/message-of.ts';
  import { plural } from '../../../util/plural.ts';
  import type { RunBundle } from '../../../run/bundle.ts';
  import { atDepth, type Depth } from '../../../sharing/depth.ts';
  import { writeLink } from '../../../sharing/link.ts';
  import Dialog from '../../parts/Dialog.svelte';
  import { saveRunFile } from '../../runs/run-files.ts';
  import { getRun } from '../run-view.svelte.ts';

  const CHAT_LIMIT = 2000;
  const LINK_LIMIT = 64_000;
  const DEPTHS: [Depth, string, string][] = [
    ['spec', 'The spec and settings', 'For others to build with their own model.'],
    ['files', 'The final files', 'With the plan and the report.'],
    ['replay', 'The whole replay', 'Every step, prompt and version of each file.'],
  ];

  const { onclose }: { onclose: () => void } = $props();
  const run = getRun();
  const { events, state: final, read } = run.session.journal;
  const source = { title: run.title, events: [...events], state: final, read };
  const home = location.href.replace(/[?#].*/, '');
  const withheld = run.session.journal.secrets().then(({ fromOthers }) => fromOthers);
  const copyAt = async (depth: Depth): Promise<RunBundle> => (await withheld).fromRun(await atDepth(depth, source));
  const linkAt = async (depth: Depth): Promise<string> => home + (await writeLink(await copyAt(depth)));
  const links = { spec: linkAt('spec'), files: linkAt('files'), replay: linkAt('replay') };

  let depth = $state<Depth>('replay');
  let notice = $state('');

  async function announce(action: Promise<unknown>, done: string): Promise<void> {
    notice = await action.then(() => done, messageOf);
  }

  const copy = (link: string): Promise<void> => announce(navigator.clipboard.writeText(link), 'Copied.');
</script>

<Dialog title="Share this run" {onclose}>
  <div class="depths" role="radiogroup" aria-label="What to share">
    {#each DEPTHS as [value, name, hint] (value)}
      <label class="row">
        <input type="radio" name="depth" {value} bind:group={depth} onchange={() => (notice = '')} />
        <span class="grow">{name}<br /><small>{hint}</small></span>
        {#await links[value] then link}<small>{plural(link.length, 'character')}</small>{:catch}<small>
            failed
          </small>{/await}
      </label>
    {/each}
  </div>

  {#await links[depth]}
    <p class="muted">Packing…</p>
  {:then link}
    {#if link.length > LINK_LIMIT}
      <p class="note warn">
        This is too long for a link that travels well. Save the run file, put it on any host that allows CORS, and share
        <code>{home}#url=ADDRESS</code>. Or
        <button type="button" class="link" onclick={() => copy(link)}>copy the long link</button>
        into a gist, and share <code>{home}#gist=ID</code>.
      </p>
    {:else}
      <div class="row">
        <input
          class="input"
          aria-label="Link"
          readonly
          value={link}
          onfocus={({ currentTarget }) => currentTarget.select()}
        />
        <button type="button" class="button primary" onclick={() => copy(link)}>Copy link</button>
      </div>
      {#if link.length > CHAT_LIMIT}
        <p class="note warn">
          Some chat apps cut a message off at 2,000 characters. Send this by email, or send the run file.
        </p>
      {/if}
    {/if}
  {:catch error}
    <p class="note bad">{messageOf(error)}</p>
  {/await}

  {#if /^(localhost|127\.|\[::1\])/.test(location.hostname)}
    <small>This page is on your own machine, so the link opens only where Tabwright runs at the same address.</small>
  {/if}
  <small>
    The run is inside the link, so anyone who has it can read the spec, any files in it, and your model’s name and URL.
    It holds no model key, and no other secret of a form that we recognise.
  </small>
  {#await withheld then { places }}
    {#if places}<p class="note warn">The secrets in {places} are left out of links and the run file.</p>{/if}
  {:catch}<!-- The link shows the same error. -->{/await}
  <div class="row">
    <button type="button" class="button" onclick={() => announce(copyAt('replay').then(saveRunFile), '')}>
      Save the run file
    </button>
    <span role="status">{notice}</span>
  </div>
</Dialog>

<style>
  .depths {
    display: grid;
    gap: 8px;
  }

  .depths label {
    gap: 10px;
    line-height: 1.35;
  }
</style>
