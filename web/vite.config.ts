import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** Gives a file that is imported as `name?packed` as gzip in base64. */
const packedFiles: Plugin = {
  name: "packed-files",
  enforce: "pre",
  load(id) {
    const [path, query] = id.split("?");
    if (path === undefined || query !== "packed") return null;
    return `export default "${gzipSync(readFileSync(path), { level: 9 }).toString("base64")}";`;
  },
};

/** Lets the page run its own script and nothing else, and lets it make no request. */
const securityPolicy: Plugin = {
  name: "security-policy",
  enforce: "post",
  generateBundle: {
    // The script is inlined in a hook of this order, and must be there first.
    order: "post",
    handler(_, bundle) {
      const page = bundle["uplane.html"];
      if (page?.type !== "asset") throw new Error("the page was not built");
      const html = String(page.source);
      const script = /<script[^>]*>(.*)<\/script>/s.exec(html)?.[1];
      if (script === undefined) throw new Error("the page's script was not inlined");
      const policy = [
        "default-src 'none'",
        `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
        "worker-src blob:",
        "style-src 'unsafe-inline'",
        "img-src data:",
        "base-uri 'none'",
        "form-action 'none'",
      ];
      page.source = html.replace("SECURITY_POLICY", policy.join("; "));
    },
  },
};

/** The crates and the libraries in the page ask that their licences go with every copy. */
const licences: Plugin = {
  name: "licences",
  enforce: "post",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const [page, list] = [bundle["uplane.html"], bundle["licences.md"]];
      if (page?.type !== "asset" || list?.type !== "asset")
        throw new Error("there is no list of licences");
      const notices = `${readFileSync("generated/notices.txt", "utf8")}\n${String(list.source)}`;
      // Two hyphens could end the comment.
      page.source = `${String(page.source)}<!--\n${notices.replace(/-(?=-)/g, "- ")}-->\n`;
      delete bundle["licences.md"];
    },
  },
};

export default defineConfig({
  plugins: [packedFiles, viteSingleFile(), securityPolicy, licences],
  build: {
    modulePreload: false,
    license: { fileName: "licences.md" },
    rolldownOptions: { input: "uplane.html" },
  },
});
