// What is at the spot that was picked, and the regions that can be made there.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Point, Shape } from "../../generated/uplane";
import { CopyButton } from "../shared/CopyButton";
import {
  considered,
  ownPiece,
  type Picked,
  picked,
  type Piece,
  surroundings,
  titleOf,
} from "./picked";
import { PlaneText } from "./PlaneText";
import { placeProbe } from "./probe";
import { addTo, create } from "./regions/changes";
import { regionNamed, regions } from "./regions/listing";
import { model } from "./sources";
import { lookAt, pose } from "./view/camera";
import { resting } from "./view/space";

const BOX_SIZE: Point = [256, 256, 128];
const MAX_HOLDERS = 3;

/** The region that is added to, or nothing for a new one each time. */
const target = signal("");

function add(wish: string, isTelling: boolean, shape: Shape): void {
  const region = regionNamed(target.value)?.name;
  void (region ? addTo(region, shape) : create(wish, isTelling, shape));
}

function addBox({ point, surface, landmark }: Picked): void {
  // From afar, its handles would lie on top of each other.
  if (pose.value.span > 10 * BOX_SIZE[0]) lookAt([point]);
  if (landmark && !ownPiece.value) {
    return add(`Near ${landmark.name}`, false, { boxAt: { actor: landmark.name, size: BOX_SIZE } });
  }
  const center = resting(point, surface, BOX_SIZE.map((length) => length / 2) as Point);
  add("Box", false, { box: { center, size: BOX_SIZE, yaw: 0 } });
}

export function Inspector(): JSX.Element | null {
  const spot = picked.value;
  if (!spot) return null;
  const { point, surface, mesh, landmark } = spot;
  const { literal, place } = surroundings.value ?? {};
  const own = ownPiece.value;
  const zone = own?.kind === "zone" ? own.name : (surface?.zone ?? surroundings.value?.zone);
  const holders =
    surroundings.value?.brushes.filter((name) => name !== own?.name).slice(0, MAX_HOLDERS) ?? [];
  return (
    <div class="card inspector" role="group" aria-label="Picked">
      <button class="close" aria-label="Close" onClick={() => (picked.value = undefined)}>
        ×
      </button>
      {literal !== undefined && (
        <div class="heading">
          <PlaneText literal={literal} />
          <CopyButton text={literal} />
        </div>
      )}
      {mesh && (
        <p>
          A triangle of the {mesh.isTerrain ? "terrain" : "static mesh"} <b>{mesh.name}</b>
        </p>
      )}
      {landmark && (
        <p class="heading">
          <span>
            <b>{titleOf(landmark)}</b> {landmark.detail}, at {point.map(Math.round).join(", ")}
          </span>
        </p>
      )}
      {place !== undefined && (
        <p>
          Players know this place as <b>{place}</b>.
        </p>
      )}
      <div class="row">
        {own?.kind === "brush" && <PieceButton piece={own} />}
        {zone !== undefined && <PieceButton piece={{ kind: "zone", name: zone }} />}
        <button onClick={() => addBox(spot)}>Add a box here</button>
        {holders.map((name) => (
          <PieceButton key={name} piece={{ kind: "brush", name }} />
        ))}
      </div>
      <div class="row">
        <label>
          Add to
          <select
            value={regionNamed(target.value)?.name ?? ""}
            onChange={(event) => (target.value = event.currentTarget.value)}
          >
            <option value="">a new region</option>
            {regions.value.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <button onClick={() => placeProbe(point, surface)}>Put the probe here</button>
      </div>
    </div>
  );
}

function PieceButton({ piece }: { piece: Piece }): JSX.Element {
  const { kind, name } = piece;
  const consider = (): void => void (considered.value = piece);
  const forget = (): void => void (considered.value = undefined);
  const brush = model.value?.landmarks.find((own) => own.kind === "brush" && own.name === name);
  const place = model.value?.landmarks.find(
    (own) => own.kind === "place" && own.name === name,
  )?.label;
  const wish = kind === "zone" && /^\d/.test(name) ? `Zone ${name}` : (place ?? name);
  // The editor numbers what the mapper has not named, and such a name says nothing of another map.
  const isTelling = place !== undefined || (kind === "zone" && !/^\w*\d$/.test(name));
  return (
    <button
      onPointerEnter={consider}
      onFocus={consider}
      onPointerLeave={forget}
      onBlur={forget}
      onClick={() => add(wish, isTelling, kind === "zone" ? { zone: name } : { brush: name })}
    >
      Add {place !== undefined ? "volume" : kind === "brush" ? brush?.detail : kind}{" "}
      <b>{place ?? name}</b>
    </button>
  );
}
