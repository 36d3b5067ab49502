import { signal } from "@preact/signals";
import * as v from "valibot";
import { kept } from "../kept/kept";

export const VIEWS = ["Get the script", "How planes work"] as const;

export const view = kept("helpers.view", v.picklist(VIEWS), VIEWS[0]);

/** No work is done for this part until it has been shown. */
export const wasShown = signal(false);
