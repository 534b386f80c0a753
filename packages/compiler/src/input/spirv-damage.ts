const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const HEADER_BYTES = 20;

/** Whether `bytes` start with SPIR-V's magic number, in either byte order. */
export function hasSpirvMagic(bytes: Uint8Array): boolean {
  const word = (bytes[0] << 24) | (bytes[1] << 16) | (bytes[2] << 8) | bytes[3];
  return word === 0x03022307 || word === 0x07230203;
}

/** 10 is a common id and byte of an opcode, so in a whole module a 13 before every one of them is no accident. */
function hasOnlyCrlf(bytes: Uint8Array): boolean {
  let count = 0;
  for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1)) {
    if (bytes[at - 1] !== CARRIAGE_RETURN) return false;
    count++;
  }
  return count > 0;
}

/** A module uses 13 as an id, so a file of some length without that byte has had them removed or replaced. */
function lacksCarriageReturns(bytes: Uint8Array): boolean {
  if (bytes.length < HEADER_BYTES) return false;
  const bound = new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, bytes[0] === 0x03);
  return bound > 32 && bytes.length > 1024 && !bytes.includes(CARRIAGE_RETURN);
}

/** U+FFFD in UTF-8, which a decoder leaves in place of each byte that it could not read. */
function hasReplacementCharacters(bytes: Uint8Array): boolean {
  for (let at = bytes.indexOf(0xef); at >= 0; at = bytes.indexOf(0xef, at + 1)) {
    if (bytes[at + 1] === 0xbf && bytes[at + 2] === 0xbd) return true;
  }
  return false;
}

/** What happened to a SPIR-V file that could not be read, if its bytes show that. */
export function describeDamage(bytes: Uint8Array): string | undefined {
  const length = bytes.length % 4 === 0 ? "" : `its length, ${bytes.length} bytes, is not a multiple of four, and `;
  const advice = "compile it again, and mark *.spv as binary in .gitattributes";
  if (hasOnlyCrlf(bytes)) {
    return `SPIR-V damaged by line-ending conversion: ${length}every LF byte has become CRLF; ${advice}`;
  }
  if (lacksCarriageReturns(bytes)) {
    return `SPIR-V damaged by line-ending conversion: ${length}every CR byte is gone; ${advice}`;
  }
  if (hasReplacementCharacters(bytes)) return "SPIR-V damaged by being read as UTF-8 text; read and write it as bytes";
  if (length === "") return undefined;
  return `SPIR-V whose length, ${bytes.length} bytes, is not a multiple of four: it is truncated, or damaged by line-ending conversion`;
}
