// Runs in the worker.

import { zipSync } from "fflate";
import * as library from "../../generated/uplane";
import { freeName } from "../shared/paths";
import { bytesOf, bytesOfOne, filesOf } from "../worker/files";
import type { Draft, Edit } from "../worker/types";

/** The compiler needs a class to be in a file of its own name, which a new file does not have. */
async function saved(draft: Draft): Promise<{ name: string; bytes: Uint8Array }> {
  const [{ name, blob, kind }, bytes] = [draft.upload, await bytesOfOne(draft)];
  const own = blob.size === 0 && kind === "script" ? library.classOf(name, bytes) : undefined;
  return { name: own === undefined ? name : `${own}.uc`, bytes };
}

export const checkJobs = {
  rules: library.rules,
  helperNames: library.helperNames,
  saved,

  async texts(draft: Draft): Promise<library.FileTexts> {
    return library.textsOf(draft.upload.name, await bytesOfOne(draft));
  },

  async functions(draft: Draft): Promise<library.ScriptFunction[]> {
    return library.functionsOf(draft.upload.name, await bytesOfOne(draft));
  },

  async check(drafts: Draft[], game: string): Promise<library.CheckReport> {
    return library.check(await filesOf(drafts), game);
  },

  async findingsAsJson(drafts: Draft[], game: string): Promise<string> {
    return library.findingsAsJson(await filesOf(drafts), game);
  },

  /** The edits are by the id of their file. */
  async fixAll(
    drafts: Draft[],
    game: string,
  ): Promise<{ edits: Record<string, Edit>; count: number }> {
    const edits: Record<string, Edit> = {};
    let count = 0;
    const unsure = (await checkJobs.misfits(drafts)).map(({ name }) => name);
    for (const file of library.fixAll(await filesOf(drafts), game)) {
      const [draft, fixed] = [drafts[file.position], file.bytes];
      const [first] = library.textsOf("", fixed).texts;
      if (draft && first) {
        const { id, name } = draft.upload;
        // Those bytes are UTF-16 already, and would hide from the download that it must ask.
        edits[id] = { text: first.text, fixed: unsure.includes(name) ? draft.edit?.fixed : fixed };
      }
      count += file.count;
      file.free();
    }
    return { edits, count };
  },

  /** The files in which a letter has been typed that their code page lacks. */
  async misfits(drafts: Draft[]): Promise<{ name: string; letter: string }[]> {
    const given = await bytesOf(drafts.map(({ upload }) => ({ upload })));
    return drafts.flatMap(({ upload: { name }, edit }, index) => {
      const bytes = edit?.fixed ?? given[index];
      const letter = bytes && edit && library.forcesAGuess(bytes, edit.text);
      return letter ? [{ name, letter }] : [];
    });
  },

  async zipOfDrafts(drafts: Draft[]): Promise<Uint8Array> {
    const files: Record<string, Uint8Array> = {};
    for (const draft of drafts) {
      const { name, bytes } = await saved(draft);
      const others = drafts.filter((other) => other !== draft).map(({ upload }) => upload.name);
      files[freeName(name, [...others, ...Object.keys(files)])] = bytes;
    }
    return zipSync(files);
  },

  async workOut(drafts: Draft[], question: library.Question): Promise<library.WorkedOut> {
    return library.workOut(await filesOf(drafts), question);
  },

  async testVectors(
    drafts: Draft[],
    question: library.Question,
    count: number,
    seed: number,
  ): Promise<library.Made> {
    return library.testVectors(await filesOf(drafts), question, count, seed);
  },

  async compare(drafts: Draft[], pairing: library.Pairing): Promise<library.Compared> {
    return library.compare(await filesOf(drafts), pairing);
  },
};
