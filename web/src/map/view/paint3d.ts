// The 3D view. A surface is drawn only from its open side, so no wall hides the room behind it.

import { effect } from "@preact/signals";
import {
  DoubleSide,
  Float32BufferAttribute,
  type Material,
  Mesh,
  MeshBasicMaterial,
  Plane,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import type { Surface } from "../../../generated/uplane";
import { camera, size } from "./camera";
import { colourOf, type Tint, tints } from "./colours";
import { gridMaterial } from "./grid";
import { level } from "./picking";
import { cut, hasWebGl, meshes } from "./settings";
import { triangulated } from "./space";
import { surfacesOf } from "./triangles";

function levelMesh(): Mesh {
  const { geometry, owners } = level.value;
  const positions = geometry.getAttribute("position");
  const colours = new Float32BufferAttribute(positions.count * 3, 3);
  let corner = 0;
  const paint = (surface: Surface): void => {
    for (const end = corner + 3; corner < end; corner++) {
      const { r, g, b } = colourOf(surface, positions.getY(corner));
      colours.setXYZ(corner, r, g, b);
    }
  };
  owners.forEach(paint);
  for (const surface of surfacesOf(meshes.value)) paint(surface);
  return new Mesh(geometry.clone().setAttribute("color", colours), gridMaterial());
}

/** What is in sight is tinted fully, and what lies behind a floor shows faintly through it. */
function tintMeshes({ faces, colour, opacity }: Tint): Mesh[] {
  const geometry = triangulated(faces);
  const glass = { color: colour, transparent: true, depthWrite: false, forceSinglePass: true };
  // Most of a region's faces lie on walls, and must win against them.
  const onTop = { polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -8 };
  return [
    new Mesh(
      geometry,
      new MeshBasicMaterial({ ...glass, ...onTop, opacity: opacity * 0.7, side: DoubleSide }),
    ),
    new Mesh(
      geometry,
      new MeshBasicMaterial({ ...glass, opacity: opacity * 0.5, depthTest: false }),
    ),
  ];
}

/** Draws on the canvas whenever anything changes, until the result is called. */
export function paint3d(canvas: HTMLCanvasElement): (() => void) | undefined {
  const context = canvas.getContext("webgl2", { antialias: true });
  hasWebGl.value = context !== null;
  if (!context) return undefined;
  const [renderer, scene] = [new WebGLRenderer({ canvas, context, alpha: true }), new Scene()];

  let frame = 0;
  const redraw = (): void => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => renderer.render(scene, camera.peek()));
  };
  const show = (shown: Mesh[]): (() => void) => {
    shown.forEach((mesh) => scene.add(mesh));
    redraw();
    return () => {
      for (const mesh of shown) {
        scene.remove(mesh);
        mesh.geometry.dispose();
        (mesh.material as Material).dispose();
      }
    };
  };
  canvas.addEventListener("webglcontextrestored", redraw);
  const effects = [
    effect(() => show([levelMesh()])),
    effect(() => show(tints.value.flatMap(tintMeshes))),
    effect(() => {
      renderer.setDrawingBufferSize(...size.value, devicePixelRatio);
      redraw();
    }),
    effect(() => {
      renderer.clippingPlanes = [new Plane(new Vector3(0, -1, 0), Math.min(cut.value + 0.5, 1e9))];
      redraw();
    }),
    camera.subscribe(redraw),
  ];
  return () => {
    cancelAnimationFrame(frame);
    effects.forEach((dispose) => dispose());
    renderer.dispose();
    renderer.forceContextLoss();
  };
}
