// Where a dragged box comes to rest. Pure geometry, in millimetres.

/** @import { Rect, Template } from "../core/types.js" */

const STEP = 0.5;
const LEAST = 1;

/**
 * The lines across and down that a box snaps to: the card's edges and middle, its safe area, its margin and the
 * other boxes. Those that hang on it move with it, and are left out.
 * @param {Template} template
 * @param {string} name
 */
export function linesFor({ face, safe, margin, boxes }, name) {
  const moving = new Set([name]);
  for (const each of moving) for (const box of boxes) if (Object.values(box.hangs).includes(each)) moving.add(box.name);
  const rects = boxes.flatMap(({ name: other, rect }) => (rect && !moving.has(other) ? [rect] : []));
  return [face.width, face.height].map((whole, axis) => [
    whole / 2,
    ...[margin, safe, 0].flatMap((inset) => [inset, whole - inset]),
    ...rects.flatMap((rect) => [rect[axis], rect[axis] + rect[axis + 2] / 2, rect[axis] + rect[axis + 2]]),
  ]);
}

/**
 * @param {Rect} rect
 * @param {string} grip the edges that are held, of `n`, `e`, `s` and `w`; or none, for the whole box
 * @param {number[]} by how far the pointer has gone
 * @param {number[][]} lines
 * @param {number} reach how near a line draws an edge to it. With 0, the box moves freely.
 * @returns {{edges: number[], guides: (number | null)[]}} how far each of left, top, right and bottom moves
 */
export function snapped(rect, grip, by, lines, reach) {
  const edges = [0, 0, 0, 0];
  const guides = ["we", "ns"].map(([low, high], axis) => {
    const [start, size] = [rect[axis], rect[axis + 2]];
    let points = [start, start + size, start + size / 2];
    if (grip) points = points.slice(0, 2).filter((_, index) => grip.includes(index ? high : low));
    let shift = reach ? Math.round(by[axis] / STEP) * STEP : by[axis];
    /** @type {number | null} */
    let guide = null;
    let nearest = reach;
    for (const point of points) {
      for (const line of [...lines[axis], point]) {
        const gap = Math.abs(point + by[axis] - line);
        if (gap < nearest - 1e-6) [nearest, guide, shift] = [gap, line, line - point];
      }
    }
    const room = Math.max(0, size - LEAST);
    if (!grip) edges[axis] = edges[axis + 2] = shift;
    else if (grip.includes(low)) edges[axis] = Math.min(shift, room);
    else if (grip.includes(high)) edges[axis + 2] = Math.max(shift, -room);
    return guide;
  });
  return { edges, guides };
}

/**
 * @param {Rect} rect
 * @param {number[]} edges
 * @returns {Rect}
 */
export const withEdges = ([left, top, width, height], edges) => [
  left + edges[0],
  top + edges[1],
  width + edges[2] - edges[0],
  height + edges[3] - edges[1],
];
