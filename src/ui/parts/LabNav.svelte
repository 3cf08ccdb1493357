<script lang="ts">
  const { current }: { current: (typeof LINKS)[number]['text'] } = $props();

  const LINKS = [
    { href: '#/libraries', text: 'Libraries' },
    { href: '#/libraries/mine', text: 'My libraries' },
    { href: '#/benchmarks', text: 'Benchmarks' },
    { href: '#/measure', text: 'Measure' },
  ] as const;
</script>

<nav class="row tab-row" aria-label="Lab">
  {#each LINKS as { href, text } (href)}<a {href} aria-current={text === current ? 'page' : undefined}>{text}</a>{/each}
</nav>
