import arena from "../../../examples/Arena.unr?packed";
import twins from "../../../examples/CTF-Twins.unr?packed";
import places from "../../../examples/Places.toml?raw";
import { unpack } from "../shared/packed";
import type { Upload } from "../worker/types";

export const EXAMPLE_REGIONS = { name: "Places.toml", text: places };

async function upload(name: string, packed: string): Promise<Upload> {
  return { id: `example ${name}`, name, kind: "level", blob: new Blob([await unpack(packed)]) };
}

export const EXAMPLE_MAPS = await Promise.all([
  upload("CTF-Twins.unr", twins),
  upload("Arena.unr", arena),
]);
