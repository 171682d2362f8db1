/** The manual's colours, from src/render/palette.c, and their dark counterparts. */

/** A pixel as a canvas stores it: red in the lowest byte, and alpha in the highest. */
export type Colour = number;

export const TONE_COUNT = 16;
export const HEAT_COUNT = 64;

export interface Palette {
  paper: string;
  ink: string;
  faintInk: string;
  gridLine: string;
  path: string;
  start: string;
  goal: string;
  wall: Colour;
  /** Walls among a field's colours. */
  fieldWall: Colour;
  /** For each `State`, a tone for each cost, from the lowest. */
  cells: Uint32Array;
  /** A field's colours, from the goal outward. */
  heat: Uint32Array;
}

function colourOf(code: string): Colour {
  const rgb = parseInt(code.slice(1), 16);
  return (0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16)) >>> 0;
}

export function cssOf(colour: Colour): string {
  return `rgb(${colour & 0xff} ${(colour >> 8) & 0xff} ${(colour >> 16) & 0xff})`;
}

/** `under` with a share of `over` laid on it, from 0 to 256. Red and blue are mixed at once. */
export function blend(under: Colour, over: Colour, share: number): Colour {
  const redBlue = ((under & 0xff00ff) * (256 - share) + (over & 0xff00ff) * share) >>> 8;
  const green = ((under & 0xff00) * (256 - share) + (over & 0xff00) * share) >>> 8;
  return (0xff000000 | (redBlue & 0xff00ff) | (green & 0xff00)) >>> 0;
}

function ramp(codes: string, count: number): Colour[] {
  const stops = codes.split(" ").map(colourOf);
  return Array.from({ length: count }, (_, i) => {
    const place = (i * (stops.length - 1)) / (count - 1);
    const stop = Math.min(Math.floor(place), stops.length - 2);
    return blend(stops[stop], stops[stop + 1], Math.round(256 * (place - stop)));
  });
}

function tones(...ramps: string[]): Uint32Array {
  return Uint32Array.from(ramps.flatMap((codes) => ramp(codes, TONE_COUNT)));
}

export const LIGHT: Palette = {
  paper: "#ffffff",
  ink: "#282828",
  faintInk: "#28282888",
  gridLine: "#2828281c",
  path: "#008c64",
  start: "#0072b2",
  goal: "#d55e00",
  wall: colourOf("#282828"),
  fieldWall: colourOf("#282828"),
  cells: tones(
    "#ffffff #a69476",
    "#f8c85a #c88200",
    "#bee0f7 #547ca0",
    "#ba96e6 #7850aa",
    "#fad6c4 #b07860",
  ),
  heat: Uint32Array.from(ramp("#fff7bc #aadcaa #48b2be #3c6eb4 #5a3c8c", HEAT_COUNT)),
};

export const DARK: Palette = {
  paper: "#1b1f24",
  ink: "#f0f2f4",
  faintInk: "#f0f2f488",
  gridLine: "#f0f2f418",
  path: "#3ddca6",
  start: "#56b4e9",
  goal: "#ff8f45",
  wall: colourOf("#a3abb5"),
  fieldWall: colourOf("#000000"),
  cells: tones(
    "#1b1f24 #6e5b3c",
    "#96701a #b05f00",
    "#23445e #56676a",
    "#6a4a9c #8a4f90",
    "#5e3b30 #8a5f40",
  ),
  heat: Uint32Array.from(ramp("#e6dc9a #8cc08e #3896a2 #325c9a #503a80", HEAT_COUNT)),
};

/** Black or white, whichever can be read on a colour. */
export function inkOn(colour: Colour): string {
  const grey =
    0.3 * (colour & 0xff) + 0.59 * ((colour >> 8) & 0xff) + 0.11 * ((colour >> 16) & 0xff);
  return grey > 130 ? LIGHT.ink : DARK.ink;
}
