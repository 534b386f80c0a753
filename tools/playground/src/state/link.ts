// A link's fragment is "v1." and then a document as JSON, deflated, in URL-safe base64.
// Links outlive releases: a change to that form needs a new prefix, and the old one must still be read.
import { checkedDocument, type ShaderDocument } from "./document.js";

const PREFIX = "v1.";

/** A short link can inflate to far more than a page can hold. */
const MAX_BYTES = 16 * 2 ** 20;

async function transform(bytes: BlobPart, stream: CompressionStream | DecompressionStream): Promise<Blob> {
  const reader = new Blob([bytes]).stream().pipeThrough(stream).getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MAX_BYTES) throw new RangeError("it is too large");
    chunks.push(next.value);
  }
  return new Blob(chunks);
}

/** The fragment, without `#`, of a link to a document. */
export async function encodeLink(document: ShaderDocument): Promise<string> {
  const deflated = await transform(JSON.stringify(document), new CompressionStream("deflate-raw"));
  const binary = Array.from(new Uint8Array(await deflated.arrayBuffer()), (byte) => String.fromCharCode(byte)).join("");
  return PREFIX + btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The document in a link's fragment. Throws an error whose message a user can read. */
export async function decodeLink(fragment: string): Promise<ShaderDocument> {
  if (!fragment.startsWith(PREFIX)) throw new Error("This link is not one that this version of the playground knows.");
  try {
    const binary = atob(fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const inflated = await transform(bytes, new DecompressionStream("deflate-raw"));
    return checkedDocument(JSON.parse(await inflated.text()));
  } catch (cause) {
    throw new Error("This link is damaged or cut short.", { cause });
  }
}
