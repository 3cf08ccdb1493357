<script lang="ts">
  import ChartBar from '@lucide/svelte/icons/chart-bar';
  import Play from '@lucide/svelte/icons/play';
  import { experimentHref, recordingHref } from '../app/hrefs.ts';
  import { BUILDS, RECORDED_EXPERIMENT } from './recordings.ts';

  const CARDS = [
    ...BUILDS.map((build) => ({ ...build, href: recordingHref(build.name), Icon: Play })),
    {
      kind: 'Experiment',
      title: 'A validation library',
      about: 'Does it shorten models’ code?',
      href: experimentHref(RECORDED_EXPERIMENT),
      Icon: ChartBar,
    },
  ];
</script>

<section aria-labelledby="gallery">
  <div>
    <h2 id="gallery">See it work, with no key</h2>
    <p class="muted">Unedited recordings of a model at work.</p>
  </div>
  <ul>
    {#each CARDS as { kind, title, about, href, Icon } (href)}
      <li>
        <a class="card" {href}>
          <span class="row caption"><Icon /> {kind}</span>
          <strong>{title}</strong>
          <small>{about}</small>
        </a>
      </li>
    {/each}
  </ul>
</section>

<style>
  section,
  ul {
    display: grid;
    gap: 10px;
  }

  ul {
    grid-template-columns: repeat(auto-fit, minmax(148px, 1fr));
  }

  a.card {
    align-content: start;
    gap: 3px;
    height: 100%;
    padding: 12px;
    color: inherit;
    text-decoration: none;
  }

  a:hover {
    border-color: var(--accent);
  }

  .caption {
    gap: 5px;
    color: var(--accent);
  }
</style>
