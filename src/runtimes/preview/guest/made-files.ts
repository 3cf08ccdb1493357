// Files that a page makes itself and links to. The frame may neither download nor fetch them, so they are read here.

function bytesOfData(address: string): Blob | undefined {
  const [, head, data] = /^data:([^,]*),(.*)/is.exec(address) ?? [];
  if (head === undefined || data === undefined) return undefined;
  const utf8 = Array.from(new TextEncoder().encode(data), (byte) => String.fromCharCode(byte)).join('');
  const raw = utf8.replaceAll(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return new Blob([Uint8Array.from(/;base64$/i.test(head) ? atob(raw) : raw, (each) => each.charCodeAt(0))]);
}

/** The result gives the file behind a `blob:` or `data:` address. */
export function watchMadeFiles(): (address: string) => Blob | undefined {
  const blobs = new Map<string, Blob>();
  const [create, revoke] = [URL.createObjectURL.bind(URL), URL.revokeObjectURL.bind(URL)];
  URL.createObjectURL = (source) => {
    const address = create(source);
    if (source instanceof Blob) blobs.set(address, source);
    return address;
  };
  URL.revokeObjectURL = (address) => {
    blobs.delete(address);
    revoke(address);
  };
  return (address) => blobs.get(address) ?? bytesOfData(address);
}
