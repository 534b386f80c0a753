/** The descriptor that a package exports, with every flag set to `flags` and the last choice of each required option. */
export async function loadPass(name, flags = false) {
  const { default: pass } = await import(name);
  const options = {};
  for (const [option, { type, default: initial, values }] of Object.entries(pass.options)) {
    if (type === "boolean") options[option] = flags;
    else if (initial === undefined) options[option] = values.at(-1);
  }
  return { pass, options };
}
