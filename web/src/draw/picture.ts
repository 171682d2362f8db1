/** The panes of a race as one picture, each under its title. */
import type { Palette } from "./palette";
import { contextOf, fontOf } from "./shot";

export interface Panel {
  title: string;
  caption: string;
  canvas: HTMLCanvasElement;
  /** The part of the canvas that holds the map. */
  area: DOMRect;
}

export function pictureOf(panels: Panel[], palette: Palette, ratio: number): HTMLCanvasElement {
  const [gap, heading] = [Math.round(16 * ratio), Math.round(44 * ratio)];
  const columns = panels.length === 4 ? 2 : panels.length;
  const width = Math.max(panels[0].area.width, 220 * ratio) + gap;
  const height = panels[0].area.height + heading + gap;
  const picture = document.createElement("canvas");
  picture.width = gap + columns * width;
  picture.height = gap + (panels.length / columns) * height;
  const context = contextOf(picture);
  context.fillStyle = palette.paper;
  context.fillRect(0, 0, picture.width, picture.height);
  context.fillStyle = palette.ink;
  context.textBaseline = "top";
  panels.forEach(({ title, caption, canvas, area }, i) => {
    const [x, y] = [gap + (i % columns) * width, gap + Math.floor(i / columns) * height];
    context.font = fontOf(16 * ratio, 600);
    context.fillText(title, x, y, width - gap);
    context.font = fontOf(13 * ratio);
    context.fillText(caption, x, y + 22 * ratio, width - gap);
    context.drawImage(
      canvas,
      area.x,
      area.y,
      area.width,
      area.height,
      x,
      y + heading,
      area.width,
      area.height,
    );
  });
  return picture;
}
