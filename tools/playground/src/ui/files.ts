import { byId } from "./dom.js";

/** Calls `open` with each file that the user picks, or drops anywhere on the page. */
export function onFile(open: (file: File) => void): void {
  const picker = byId<HTMLInputElement>("file");
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.[0]) open(picker.files[0]);
    picker.value = "";
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  };
}
