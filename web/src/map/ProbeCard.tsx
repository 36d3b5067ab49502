import type { JSX } from "preact";
import type { Point } from "../../generated/uplane";
import { PointFields } from "./NumberFields";
import { probeCenter, probeExtent, touched } from "./probe";
import { regionNamed } from "./regions/listing";

export function ProbeCard(): JSX.Element | null {
  if (!probeCenter.value) return null;
  const [radius, , height] = probeExtent.value;
  const move = (axis: number, typed: number): void => {
    probeCenter.value = probeCenter.value?.with(axis, typed) as Point | undefined;
  };
  return (
    <div class="probe-card" role="group" aria-label="Probe">
      <button
        class="close"
        aria-label="Remove the probe"
        onClick={() => (probeCenter.value = undefined)}
      >
        ×
      </button>
      <output title={`A player's box, with a radius of ${radius} and a half height of ${height}`}>
        <Touched />
      </output>
      <PointFields label="Probe" value={probeCenter.value} onChange={move} />
    </div>
  );
}

function Touched(): JSX.Element {
  if (!touched.value) return <span class="faint">Probing…</span>;
  const { names } = touched.value;
  if (!names) return <>There is no answer while this map’s regions have an error.</>;
  if (names.length === 0) return <>A player here touches no region.</>;
  return (
    <>
      A player here touches
      {names.map((name) => (
        <>
          {" "}
          <b class="chip" style={{ borderColor: regionNamed(name)?.colour }}>
            {name}
          </b>
        </>
      ))}
    </>
  );
}
