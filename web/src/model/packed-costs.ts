/** A map's costs as text for a link: bytes if they fit and else floats, deflated, in base 64. */

/** Begins a text that is not deflated. */
const PLAIN = ".";

function bytesOf(costs: Float32Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(costs);
  return costs.every((cost, i) => cost === bytes[i]) ? bytes : new Uint8Array(costs.buffer);
}

function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192) {
    binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  }
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function packCosts(costs: Float32Array<ArrayBuffer>): Promise<string> {
  const stream = new Blob([bytesOf(costs)]).stream().pipeThrough(new CompressionStream("deflate"));
  return toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
}

/** A longer text, for when there is no time to wait. */
export function plainCosts(costs: Float32Array<ArrayBuffer>): string {
  return PLAIN + toBase64(bytesOf(costs));
}

export async function unpackCosts(text: string, count: number): Promise<Float32Array<ArrayBuffer>> {
  const plain = await inflate(text, 4 * count).catch(() => new ArrayBuffer(0));
  if (plain.byteLength === count) return new Float32Array(new Uint8Array(plain));
  if (plain.byteLength === 4 * count) {
    const costs = new Float32Array(plain);
    if (costs.every((cost) => cost >= 0 && cost < Infinity)) return costs;
  }
  throw new Error("its map is damaged or cut short");
}

/** Fails as soon as there are more than `limit` bytes. */
async function inflate(text: string, limit: number): Promise<ArrayBuffer> {
  const binary = atob(text.replace(PLAIN, "").replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (s) => s.charCodeAt(0));
  if (text.startsWith(PLAIN)) return bytes.buffer;
  let length = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      length += chunk.length;
      if (length > limit) throw new Error("too long");
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream();
  const inflated = stream.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited);
  return new Response(inflated).arrayBuffer();
}
