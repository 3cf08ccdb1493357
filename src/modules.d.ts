declare module '*?bundle' {
  const source: string;
  export default source;
}

declare module '@pkgjs/parseargs' {
  export { parseArgs } from 'node:util';
}

declare module '*?stripped' {
  const source: string;
  export default source;
}
