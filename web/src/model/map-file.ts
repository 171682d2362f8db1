/** Reads a person's file. The browser decodes pictures, and the library does all the rest. */
import { contextOf } from "../draw/shot";
import { type LoadedMap, readMap, readPixels } from "../library/maps";
import { checkSize } from "./scene";

const MAX_FILE_BYTES = 32_000_000;

/** How PNG, JPEG, GIF, WebP and BMP begin. A title may begin with BM too, but it has no zeros. */
// eslint-disable-next-line no-control-regex
const PICTURE = /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM.{15}\x00)/s;

export interface MapFile extends LoadedMap {
  /** The program's arguments for this file, if the program is sure to read it the same. */
  mapArguments?: string[];
}

export async function readMapFile(file: File, holdsCosts: boolean): Promise<MapFile> {
  if (file.size > MAX_FILE_BYTES)
    throw new Error("the file is larger than this page’s limit, 32 MB");
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (PICTURE.test(String.fromCharCode(...bytes.subarray(0, 18))))
    return readPixels(await decode(file));
  const map = readMap(bytes, holdsCosts);
  // A name like `rooms` or `-` would mean something else to the program.
  const isPlainName = /^\w.*\./.test(file.name);
  const mapArguments = ["--map", isPlainName ? file.name : `./${file.name}`];
  if (holdsCosts) mapArguments.push("--cells", "costs");
  return map.hasPlace ? map : { ...map, mapArguments };
}

async function decode(file: File): Promise<ImageData> {
  const options: ImageBitmapOptions = { colorSpaceConversion: "none" };
  const bitmap = await createImageBitmap(file, options).catch(() => {
    throw new Error("the picture is damaged, or too large to decode");
  });
  try {
    const { width, height } = bitmap;
    checkSize(width, height);
    const context = contextOf(Object.assign(document.createElement("canvas"), { width, height }));
    // Transparent pixels are white, as they are for the program.
    context.fillStyle = "white";
    context.fillRect(0, 0, width, height);
    context.drawImage(bitmap, 0, 0);
    return context.getImageData(0, 0, width, height);
  } finally {
    bitmap.close();
  }
}
