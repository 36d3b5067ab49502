// The size of the page, and how soon it shows a map. `UPLANE_BENCH_MAPS` lists real maps, separated as in `PATH`.

import { existsSync, statSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Browser, type Page, test } from "@playwright/test";
import { drop, PAGE, ROOT } from "../tests/support";

const RUNS = 5;
const MAPS = process.env.UPLANE_BENCH_MAPS?.split(delimiter) ?? [join(ROOT, "examples/Arena.unr")];

function report(row: string, figure: string, isMet: boolean) {
  console.log(`${row.padEnd(32)} ${figure}: ${isMet ? "met" : "MISSED"}`);
}

/** The page's own clock, at the frame after the one that has the markers of that file. */
function whenShown(page: Page, file: string) {
  return page.evaluate(async (name) => {
    const isShown = () =>
      document.querySelector<HTMLSelectElement>("[aria-label=File]")?.value === name &&
      document.querySelector(".height");
    while (!isShown()) await new Promise(requestAnimationFrame);
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    return performance.now();
  }, file);
}

/** Each run has a profile of its own, so nothing is cached. */
async function times(
  browser: Browser,
  row: string,
  limit: number,
  measure: (page: Page) => Promise<number>,
) {
  const all: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage();
    await page.goto(PAGE, { waitUntil: "commit" });
    all.push(Math.round(await measure(page)));
    await page.close();
  }
  const [best = NaN, median = NaN] = [0, RUNS >> 1].map(
    (rank) => all.toSorted((a, b) => a - b)[rank],
  );
  report(row, `${best} ms (median ${median})`, median < limit);
}

test("size and start", async ({ browser }) => {
  const megabytes = statSync(fileURLToPath(PAGE)).size / 1e6;
  report("size", `${megabytes.toFixed(2)} MB`, megabytes < 5);
  await times(browser, "start, with the example shown", 1000, (page) =>
    whenShown(page, "CTF-Twins.unr"),
  );
});

for (const map of MAPS) {
  test(basename(map), async ({ browser }) => {
    await times(browser, `drop/${basename(map)}`, 2000, async (page) => {
      await whenShown(page, "CTF-Twins.unr");
      const meshes = join(map, "../../StaticMeshes");
      if (existsSync(meshes)) await drop(page, meshes);
      const start = await page.evaluate(() => performance.now());
      const [end] = await Promise.all([whenShown(page, basename(map)), drop(page, map)]);
      return end - start;
    });
  });
}
