// Keeps what the user has written in the browser's storage, so that nothing which replaces it loses it.
// Drafts outlive releases: a change to their form needs a new version, and the old one must still be read.
import { checkedDocument, type ShaderDocument } from "./document.js";

const PREFIX = "nir-playground/draft/";
const OPEN = "nir-playground/open";
const VERSION = 1;

/** A document that the user has edited or opened from a file. */
export interface Draft {
  readonly id: string;
  /** That of the example or the file that it started from. */
  readonly name: string;
  readonly time: number;
  readonly document: ShaderDocument;
}

/** Storage may be switched off, and may hold what something else has put there. */
function attempt<Result>(job: () => Result): Result | undefined {
  try {
    return job();
  } catch {
    return undefined;
  }
}

/** The draft in a stored text. Throws for anything else, such as a draft of a later version, which is then left alone. */
export function decodeDraft(id: string, text: string): Draft {
  const { version, name, time, document } = JSON.parse(text);
  if (version !== VERSION) throw new TypeError("it is not a draft that this version knows");
  return { id, name: String(name), time: Number(time), document: checkedDocument(document) };
}

export function encodeDraft({ name, time, document }: Draft): string {
  return JSON.stringify({ version: VERSION, name, time, document });
}

function stored(id: string): Draft | undefined {
  return attempt(() => decodeDraft(id, localStorage.getItem(PREFIX + id)!));
}

function newId(time: number): string {
  return `${time.toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
}

/** The drafts of this browser, which its tabs share. */
export class Drafts {
  /** Those that storage has refused, which last only as long as the page. */
  private readonly unsaved = new Map<string, Draft>();

  get hasUnsaved(): boolean {
    return this.unsaved.size > 0;
  }

  /** What this tab had open before it was reloaded: the id of a draft, or the name of an example. */
  get lastOpen(): string | undefined {
    return attempt(() => sessionStorage.getItem(OPEN)) ?? undefined;
  }

  set lastOpen(key: string) {
    attempt(() => sessionStorage.setItem(OPEN, key));
  }

  find(id: string): Draft | undefined {
    return this.unsaved.get(id) ?? stored(id);
  }

  /** The newest first. */
  list(): Draft[] {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    return [...new Set([...ids, ...this.unsaved.keys()])]
      .flatMap((id) => this.find(id) ?? [])
      .sort((a, b) => b.time - a.time);
  }

  /** Saves a document over the draft that it continues, or as a new one if there is none or another tab has changed that. */
  save(name: string, document: ShaderDocument, continues?: Draft): Draft {
    const isOurs = continues && this.find(continues.id)?.time === continues.time;
    const time = Date.now();
    const id = isOurs ? continues.id : newId(time);
    return this.put({ id, name, time, document: structuredClone(document) });
  }

  /** Stores a draft again beside the one that has taken its id. */
  copy(draft: Draft): Draft {
    return this.put({ ...draft, id: newId(draft.time) });
  }

  put(draft: Draft): Draft {
    const { id } = draft;
    try {
      localStorage.setItem(PREFIX + id, encodeDraft(draft));
      this.unsaved.delete(id);
    } catch {
      this.unsaved.set(id, draft);
    }
    return draft;
  }

  remove(id: string): void {
    this.unsaved.delete(id);
    attempt(() => localStorage.removeItem(PREFIX + id));
  }
}
