<script lang="ts">
  import { onDestroy } from 'svelte';
  import { z } from 'zod';
  import { push, target } from '../../../engine/home/push.ts';
  import { cleanBaseUrl, cleanKey } from '../../../models/endpoint.ts';
  import { GitHub, GITHUB_API } from '../../../sharing/git/github.ts';
  import { asciiNameFor } from '../../../sharing/project-zip.ts';
  import { keyFor, savedKeys, saveKey } from '../../../storage/keys.ts';
  import { plural } from '../../../util/plural.ts';
  import { keepDraft, readDraft } from '../../app/drafts.svelte.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import Dialog from '../../parts/Dialog.svelte';
  import { noteExported } from '../export.ts';
  import { getRun } from '../run-view.svelte.ts';

  const { onclose }: { onclose: () => void } = $props();
  const run = getRun();
  const NEW_TOKEN = 'https://github.com/settings/tokens/new?scopes=repo,workflow&description=Tabwright';

  // It is kept after a push too, since the next one goes to the same place.
  const form = target.extend({ branch: z.string(), isNew: z.boolean(), api: z.string() });
  const [name, slug, isImported] = [run.draftName('github'), asciiNameFor(run.title), run.state.origin !== null];
  const usual = {
    repository: isImported ? '' : slug,
    branch: slug,
    isNew: !isImported,
    isPrivate: true,
    api: GITHUB_API,
  };
  const typed = $state(readDraft(name, form) ?? usual);
  keepDraft(name, () => typed);

  // A token belongs to one address, and does not follow the field to another.
  const api = $derived(typed.api.trim().replace(/\/+$/, ''));
  let token = $derived(keyFor(api));
  let remember = $derived(savedKeys().some(({ baseUrl, isRemembered }) => baseUrl === api && isRemembered));
  let isPushing = $state(false);
  const leaving = new AbortController();
  onDestroy(() => leaving.abort());

  async function send(): Promise<void> {
    const [address, key] = [cleanBaseUrl(api), cleanKey(token)];
    if (!key) throw new Error('Paste a GitHub token first.');
    saveKey(address, key, remember);
    const { repository, isPrivate, isNew, branch } = typed;
    const wanted = { repository, isPrivate, branch: isNew ? null : branch.trim() };
    isPushing = true;
    await run.session.settled();
    const { journal } = run.session;
    const { state: pushed } = journal;
    const { url, commits } = await push(new GitHub(address, key, leaving.signal), journal, wanted).finally(
      () => (isPushing = false),
    );
    await noteExported(run, pushed, 'repository', 'the push');
    const { places } = (await journal.secrets()).fromOthers;
    const done = commits > 0 ? `Pushed ${plural(commits, 'commit')} to ${url}` : `Nothing is new for ${url}`;
    toasts.showNotice(`${done}${places ? `, without the secrets in ${places}` : ''}.`, {
      label: 'Open it',
      run: () => open(url, '_blank', 'noreferrer'),
    });
  }
</script>

<Dialog title="Push to GitHub" width={520} action={{ label: isPushing ? 'Pushing…' : 'Push', run: send }} {onclose}>
  <div class="row wrap" role="radiogroup" aria-label="Where to">
    <label class="row"><input type="radio" value={true} bind:group={typed.isNew} /> A new repository</label>
    <label class="row"><input type="radio" value={false} bind:group={typed.isNew} /> A branch of an existing one</label>
  </div>
  <div class="fields">
    <label class="field">
      <span>Repository</span>
      <input class="input" placeholder="name, or owner/name" spellcheck="false" bind:value={typed.repository} />
    </label>
    {#if !typed.isNew}
      <label class="field">
        <span>Branch</span><input class="input" spellcheck="false" bind:value={typed.branch} />
      </label>
    {/if}
  </div>
  {#if typed.isNew}<label class="row">
      <input type="checkbox" bind:checked={typed.isPrivate} /> Keep it private
    </label>{/if}
  <div class="field">
    <label for="github-token">Token</label>
    <input id="github-token" class="input" type="password" autocomplete="off" bind:value={token} />
    <small>
      It is sent only to {api}, and never enters a run or an export.
      <a href={NEW_TOKEN} target="_blank" rel="noreferrer">Make one</a> with the scopes “repo” and “workflow”.
    </small>
    <label class="row"><input type="checkbox" bind:checked={remember} /> Remember after this tab closes</label>
  </div>
  <details open={typed.api !== GITHUB_API || undefined}>
    <summary class="muted">GitHub Enterprise Server</summary>
    <label class="field">
      <span>API address</span><input class="input" spellcheck="false" bind:value={typed.api} />
    </label>
  </details>
</Dialog>
