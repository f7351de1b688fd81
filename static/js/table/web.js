/** @import { Layout, Spot } from "./layout.js" */

/**
 * The win: the eight runs become the eight spokes of a web, beside or above the panel with the result.
 * @param {Layout} layout
 * @param {number} run
 * @param {number} depth 0 for the king
 * @returns {Spot}
 */
export function webSpot({ width, height, wide, cardWidth, cardHeight }, run, depth) {
  const [across, down] = wide ? [width - Math.min(400, width / 2), height] : [width, height - 290];
  const radius = Math.max(Math.min(across, down), 160) * 0.41;
  const reach = radius * (1 - depth * 0.066);
  const angle = run * 45 + depth * 5;
  const radians = (angle * Math.PI) / 180;
  return {
    x: across / 2 + reach * Math.sin(radians) - cardWidth / 2,
    y: down / 2 - reach * Math.cos(radians) - cardHeight / 2,
    scale: (radius * (0.23 - depth * 0.009)) / cardWidth,
    angle,
  };
}
