#!/usr/bin/env node
// Lets forge use npm's solc, which is JavaScript, as if it were the native program.
const solc = require("solc");

if (process.argv.includes("--version")) {
  console.log(`solc\nVersion: ${solc.version().replace(".Emscripten.clang", "")}`);
} else {
  console.log(solc.compile(require("fs").readFileSync(0, "utf8")));
}
