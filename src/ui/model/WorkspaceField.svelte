<script lang="ts">
  let { value = $bindable() }: { value: string } = $props();
  const id = $props.id();
</script>

<div class="field">
  <label for={id}>Workspace ID</label>
  <input {id} class="input" autocomplete="off" spellcheck="false" placeholder="wrkspc_…" bind:value />
  <small>Only for a key that is not scoped to one workspace. It is kept with the key, and never in a run.</small>
</div>
