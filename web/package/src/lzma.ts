/** Unpacks Igor Pavlov's LZMA. The platform's own decompression is asynchronous and packs less
 * tightly. This reads only what scripts/web writes: lc=3, lp=0, pb=0, and an end marker. */

const HEADER_BYTES = 13;
const END_MARKER = 0xffffffff;

/** The chances that bits are 0, out of 2048. They adapt to the bits that are read. */
function chances(count: number): Uint16Array {
  return new Uint16Array(count).fill(1024);
}

class RangeDecoder {
  /** The first two are unsigned 32-bit numbers, which an array holds without boxing them. */
  private readonly state = new Uint32Array([0xffffffff, 0]);
  private at = HEADER_BYTES + 5;

  constructor(private readonly input: Uint8Array) {
    this.state[1] = new DataView(input.buffer).getUint32(HEADER_BYTES + 1);
  }

  bit(model: Uint16Array, index: number): number {
    const { state } = this;
    const bound = (state[0] >>> 11) * model[index];
    const isOne = state[1] >= bound;
    if (isOne) {
      state[0] -= bound;
      state[1] -= bound;
      model[index] -= model[index] >> 5;
    } else {
      state[0] = bound;
      model[index] += (2048 - model[index]) >> 5;
    }
    this.refill();
    return isOne ? 1 : 0;
  }

  /** Reads bits whose chances are even. */
  plain(count: number): number {
    const { state } = this;
    let value = 0;
    for (let i = 0; i < count; i++) {
      state[0] >>>= 1;
      const bit = Number(state[1] >= state[0]);
      state[1] -= bit * state[0];
      value = 2 * value + bit;
      this.refill();
    }
    return value;
  }

  /** Reads a number, highest bit first. Each bit's chance depends on those before it. */
  tree(model: Uint16Array, root: number, count: number): number {
    let node = 1;
    for (let i = 0; i < count; i++) node = 2 * node + this.bit(model, root + node);
    return node - (1 << count);
  }

  /** The same, lowest bit first. */
  reversedTree(model: Uint16Array, root: number, count: number): number {
    const bits = this.tree(model, root, count);
    let value = 0;
    for (let i = 0; i < count; i++) value = 2 * value + ((bits >> i) & 1);
    return value;
  }

  private refill(): void {
    const { state } = this;
    if (state[0] >= 1 << 24) return;
    state[0] <<= 8;
    state[1] = (state[1] << 8) | this.input[this.at++];
  }
}

export function unpack(input: Uint8Array): Uint8Array<ArrayBuffer> {
  const read = new RangeDecoder(input);
  const [isMatch, isRepeat, isOlder, isThird, isFourth, isLong] = [0, 0, 0, 0, 0, 0].map(() =>
    chances(12),
  );
  const [literals, slots, lowBits, lastBits] = [8 * 768, 256, 128, 16].map(chances);
  const [matchLengths, repeatLengths] = [274, 274].map(chances);

  /** After a match, the byte that would have continued it is a hint, until a bit differs. */
  const readLiteral = (previous: number, hint: number): number => {
    const root = 768 * (previous >> 5);
    let node = 1;
    for (let shift = 7; shift >= 0; shift--) {
      const hinted = (hint >> shift) & 1;
      const bit = read.bit(literals, root + node + (hint < 0 ? 0 : 256 << hinted));
      if (bit !== hinted) hint = -1;
      node = 2 * node + bit;
    }
    return node - 256;
  };
  const readLength = (model: Uint16Array): number => {
    if (!read.bit(model, 0)) return 2 + read.tree(model, 2, 3);
    return read.bit(model, 1) ? 18 + read.tree(model, 18, 8) : 10 + read.tree(model, 10, 3);
  };
  const readDistance = (length: number): number => {
    const slot = read.tree(slots, 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot;
    const count = (slot >> 1) - 1;
    const base = ((2 + (slot & 1)) << count) >>> 0;
    if (slot < 14) return base + read.reversedTree(lowBits, base - slot, count);
    return base + 16 * read.plain(count - 4) + read.reversedTree(lastBits, 0, 4);
  };

  let output = new Uint8Array(4 * input.length);
  // The last four distances, each less 1, with the latest first.
  const distances = [0, 0, 0, 0];
  // The state sums up the last few packets. It is below 7 after a literal.
  for (let size = 0, state = 0; ;) {
    if (size + 273 > output.length) {
      const old = output;
      (output = new Uint8Array(2 * size + 273)).set(old);
    }
    if (!read.bit(isMatch, state)) {
      const hint = state < 7 ? -1 : output[size - distances[0] - 1];
      output[size] = readLiteral(size > 0 ? output[size - 1] : 0, hint);
      size++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let [length, age] = [1, 0];
    if (!read.bit(isRepeat, state)) {
      length = readLength(matchLengths);
      age = 3;
      distances[age] = readDistance(length);
      if (distances[age] === END_MARKER) return output.subarray(0, size);
      state = state < 7 ? 7 : 10;
    } else {
      if (read.bit(isOlder, state))
        age = read.bit(isThird, state) ? 2 + read.bit(isFourth, state) : 1;
      if (age > 0 || read.bit(isLong, state)) length = readLength(repeatLengths);
      state = state >= 7 ? 11 : length > 1 ? 8 : 9;
    }
    const distance = distances[age];
    for (; age > 0; age--) distances[age] = distances[age - 1];
    distances[0] = distance;
    for (const end = size + length; size < end; size++) output[size] = output[size - distance - 1];
  }
}
