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

declare module 'jstat' {
  const jStat: { studentt: { inv(probability: number, degreesOfFreedom: number): number } };
  export default jStat;
}
