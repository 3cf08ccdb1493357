<script lang="ts">
  import { loadEngine } from '../app/lazy.ts';
  import { automate } from './automation.ts';

  void loadEngine().then((engine) => (window.tabwright = automate(engine)));
</script>

<main class="empty"><p>This screen is for the <code>tabwright</code> command, which drives it from a script.</p></main>
