<script lang="ts">
  const { current }: { current: (typeof LINKS)[number]['text'] } = $props();

  const LINKS = [
    { href: '#/libraries', text: 'Experiments' },
    { href: '#/libraries/mine', text: 'My libraries' },
    { href: '#/measure', text: 'Measure' },
  ] as const;
</script>

<nav class="row tab-row" aria-label="Libraries">
  {#each LINKS as { href, text } (href)}<a {href} aria-current={text === current ? 'page' : undefined}>{text}</a>{/each}
</nav>
