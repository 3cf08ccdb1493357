declare module '*?bundle' {
  const source: string;
  export default source;
}
