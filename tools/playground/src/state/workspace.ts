// What is open, and the ways to open something else. Each of those leaves the user's work in the menu.
import { EXAMPLES } from "../examples/index.js";
import { byId, html } from "../ui/dom.js";
import { type Action, clearNotice, notify, notifyError } from "../ui/notice.js";
import type { ShaderDocument } from "./document.js";
import { type Draft, Drafts } from "./drafts.js";
import { decodeLink, encodeLink } from "./link.js";

const LINK = "Shared link";
const UNSAVED = "This browser will not store your work, so it lasts only as long as this page. Copy a link to keep it.";

function label({ name, time }: Draft): string {
  return `${name} · ${new Date(time).toLocaleString(undefined, { dateStyle: "short", timeStyle: "medium" })}`;
}

/** Takes the link out of the address. The browser's Back button leads to it again, unless it is replaced. */
function forgetLink(how: "pushState" | "replaceState" = "pushState"): void {
  if (location.hash) history[how](null, "", location.pathname + location.search);
}

export class Workspace {
  private readonly drafts = new Drafts();
  private readonly menu = byId<HTMLSelectElement>("example");
  private name = "";
  /** Absent while an example or a link is as it came. */
  private draft: Draft | undefined;
  /** The last draft that something else has replaced. */
  private left: Draft | undefined;

  /** `show` puts a document on the page, with the pass whose step is to be chosen. */
  constructor(private readonly show: (document: ShaderDocument, pass?: string) => void) {
    this.menu.onchange = () => {
      forgetLink();
      if (!this.openKey(this.menu.value)) notifyError("That draft has been deleted in another tab.");
    };
    byId("delete").onclick = () => this.deleteDraft();
    window.onhashchange = () => this.openLink(() => this.openKey(history.state?.key ?? ""));
    window.addEventListener("storage", ({ key }) => {
      // With no key, the user has cleared the site's data.
      if (key !== null) this.rescueDraft();
      this.fillMenu();
    });
    // A page that was asleep has missed those events.
    window.addEventListener("pageshow", () => this.rescueDraft());
    window.addEventListener("beforeunload", (event) => {
      if (this.drafts.hasUnsaved) event.preventDefault();
    });
  }

  /** Opens the link in the address, or else what was open last. */
  async start(): Promise<void> {
    const last = this.drafts.lastOpen ?? this.drafts.list()[0]?.id ?? "";
    this.left = this.drafts.find(last);
    await this.openLink(() => {
      this.left = undefined;
      if (!this.openKey(last)) this.openExample();
    });
  }

  /** The user has changed the document, so it is no longer the example or the link that it came from. */
  edited(document: ShaderDocument): void {
    forgetLink();
    clearNotice();
    this.left = undefined;
    this.keep(this.drafts.save(this.name, document, this.draft));
  }

  /** As `edited`, for a change that throws much away: the document as it was stays a draft of its own. */
  branched(document: ShaderDocument, message: string): void {
    const before = this.draft;
    this.draft = undefined;
    this.edited(document);
    this.left = before;
    if (before) this.announce(message);
  }

  openFile(name: string, document: ShaderDocument): void {
    forgetLink();
    this.open(name, document, this.drafts.save(name, document));
  }

  async share(document: ShaderDocument): Promise<void> {
    try {
      history.replaceState(null, "", `#${await encodeLink(document)}`);
    } catch {
      return notifyError("This shader is too large for a link.");
    }
    try {
      await navigator.clipboard.writeText(location.href);
      notify("The link is copied.");
    } catch {
      notify("The link is in the address bar.");
    }
  }

  private keep(draft: Draft | undefined): void {
    this.draft = draft;
    const key = draft?.id ?? this.name;
    this.drafts.lastOpen = key;
    // An address without a link does not say what Back and Forward are to open.
    if (!location.hash && history.state?.key !== key) history.replaceState({ key }, "");
    this.fillMenu();
    if (draft && this.drafts.hasUnsaved) notifyError(UNSAVED);
  }

  /** If another tab has changed or deleted the draft that is open here, what this one shows becomes a draft of its own. */
  private rescueDraft(): void {
    const { draft, drafts } = this;
    if (draft && drafts.find(draft.id)?.time !== draft.time) this.keep(drafts.copy(draft));
  }

  private announce(message: string): void {
    const { left } = this;
    if (!left || left.id === this.draft?.id) return;
    const back: Action = {
      label: "Back to your work",
      run: () => {
        forgetLink();
        this.openDraft(this.drafts.find(left.id) ?? this.drafts.put(left));
      },
    };
    notify(message, back);
  }

  private open(name: string, document: ShaderDocument, draft?: Draft, pass?: string): void {
    clearNotice();
    this.left = this.draft ?? this.left;
    this.name = name;
    this.show(structuredClone(document), pass);
    this.keep(draft);
    if (!draft || !this.drafts.hasUnsaved) this.announce(`Opened ${name}. Your work is kept in the menu.`);
  }

  private openDraft(draft: Draft): void {
    this.draft = this.left = undefined;
    this.open(draft.name, draft.document, draft);
  }

  private openExample(name: string = [...EXAMPLES.keys()][0]): void {
    const { document, shows } = EXAMPLES.get(name)!;
    this.open(name, document, undefined, shows);
  }

  /** Returns whether there is such an example or draft. */
  private openKey(key: string): boolean {
    const draft = this.drafts.find(key);
    if (draft) this.openDraft(draft);
    else if (EXAMPLES.has(key)) this.openExample(key);
    return draft !== undefined || EXAMPLES.has(key);
  }

  /** Calls `otherwise` if the address has no link that can be read. */
  private async openLink(otherwise?: () => void): Promise<void> {
    if (location.hash.length < 2) return otherwise?.();
    try {
      const document = await decodeLink(location.hash.slice(1));
      // After "Copy link" and a reload, the link is the draft.
      const same = this.drafts.list().find((draft) => JSON.stringify(draft.document) === JSON.stringify(document));
      this.open(same?.name ?? LINK, document, same);
    } catch (error) {
      forgetLink("replaceState");
      otherwise?.();
      notifyError((error as Error).message);
    }
  }

  private deleteDraft(): void {
    const draft = this.draft!;
    forgetLink();
    this.drafts.remove(draft.id);
    this.draft = this.left = undefined;
    this.openExample();
    notify(`Deleted your ${draft.name}.`, { label: "Undo", run: () => this.openDraft(this.drafts.put(draft)) });
  }

  private fillMenu(): void {
    const { menu, draft, name } = this;
    const drafts = this.drafts.list().map((it) => new Option(label(it), it.id));
    menu.replaceChildren(
      html("option", { value: "", disabled: true, hidden: true }, name),
      ...(drafts.length > 0 ? [html("optgroup", { label: "Your work" }, ...drafts)] : []),
      html("optgroup", { label: "Examples" }, ...[...EXAMPLES.keys()].map((key) => new Option(key))),
    );
    menu.value = draft?.id ?? name;
    if (menu.selectedIndex < 0) menu.value = "";
    byId("delete").hidden = !draft;
  }
}
