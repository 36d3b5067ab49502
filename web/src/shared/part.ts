import * as v from "valibot";
import { kept } from "../kept/kept";

export const PARTS = ["Map", "Helpers", "Check"] as const;

export type Part = (typeof PARTS)[number];

/** The one that is shown. */
export const part = kept("part", v.picklist(PARTS), "Map");
