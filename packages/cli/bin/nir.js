#!/usr/bin/env node
// From 22.1 on, Node can keep compiled code between runs. That must be asked for before anything is loaded.
process.getBuiltinModule?.("node:module").enableCompileCache?.();
import("../dist/main.js");
