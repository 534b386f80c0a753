import { type ErrorLocation, NirError } from "@nir/core";

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;

/** Damage of these kinds is all over a file, so this much of its start shows it. */
const SAMPLE = 0x10_0000;

/** The bytes of `OpFunctionEnd`, in each byte order. */
const FUNCTION_END = ["56,0,1,0", "0,1,0,56"];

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

/** Whole modules use 13 as an id, so one that ends as a module does but lacks that byte has had them taken out. */
function lacksCarriageReturns(bytes: Uint8Array): boolean {
  const end = bytes.subarray(-4).join();
  return (
    bytes.length > 1024 && bytes.length <= SAMPLE && FUNCTION_END.includes(end) && !bytes.includes(CARRIAGE_RETURN)
  );
}

/** Several of U+FFFD in UTF-8, which a decoder leaves in place of each byte that it could not read. */
function hasReplacementCharacters(bytes: Uint8Array): boolean {
  let count = 0;
  for (let at = bytes.indexOf(0xef); at >= 0; at = bytes.indexOf(0xef, at + 1)) {
    if (bytes[at + 1] === 0xbf && bytes[at + 2] === 0xbd) count++;
  }
  return count > 2 && !bytes.includes(0xff);
}

/** The error that says what happened to a SPIR-V file, if its bytes show that; else the reader's own `refusal`. */
export function explainDamage(bytes: Uint8Array, refusal: NirError): NirError {
  const sample = bytes.subarray(0, SAMPLE);
  const odd = bytes.length % 4 !== 0;
  const length = `its length, ${bytes.length} bytes, is not a multiple of four`;
  const conversion = (sign: string): string =>
    `damaged by line-ending conversion: ${odd ? `${length}, and ` : ""}${sign}; compile it again, and mark *.spv as binary in .gitattributes`;
  const error = (reason: string, location: ErrorLocation = {}): NirError =>
    new NirError("input", reason, location, { cause: refusal });
  if (hasOnlyCrlf(sample)) return error(`SPIR-V ${conversion("every LF byte has become CRLF")}`);
  if (hasReplacementCharacters(sample))
    return error("SPIR-V damaged by being read as UTF-8 text; read and write it as bytes");
  if (refusal.kind === "input" && lacksCarriageReturns(bytes)) {
    const guess = `SPIR-V that seems ${conversion("every CR byte is gone")}`;
    // A generated module can lack that byte too, so what the reader found is kept.
    return odd ? error(guess) : error(`${refusal.reason}. This is ${guess}`, refusal.location);
  }
  return odd ? error(`SPIR-V that is truncated, or damaged by line-ending conversion: ${length}`) : refusal;
}
