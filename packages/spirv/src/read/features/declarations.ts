import { capabilityName } from "../../grammar/naming.js";
import type { Feature } from "../dialect.js";

/** The capabilities and extensions that the module declares, which only the SPIR-V writer has a use for. */
export const declarations: Feature = {
  declare({ m, shader }) {
    const { spirv } = shader.info;
    if (m.capabilities.length) spirv.capabilities = m.capabilities.map(capabilityName);
    if (m.extensions.length) spirv.extensions = m.extensions.slice();
    m.spend(m.extensions.length);
  },
};
