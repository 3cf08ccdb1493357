/** A module as an element, with nothing in it that would end the element early. */
export const inlineScript = (source: string): string =>
  `<script type="module">${source.replaceAll(/<(\/script|!--)/gi, '\\x3c$1')}</script>`;
